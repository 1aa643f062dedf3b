import { createRequire } from "node:module";
import * as answering from "./answering.js";
import * as browsing from "./browsing.js";
import * as correcting from "./correcting.js";
import * as lookingUp from "./looking-up.js";
import * as upkeep from "./upkeep.js";
import type { Verb } from "./verb.js";
import * as writing from "./writing.js";

export { inputOf, type Verb } from "./verb.js";

export const VERBS = { ...writing, ...lookingUp, ...browsing, ...answering, ...correcting, ...upkeep } satisfies Record<
  string,
  Verb
>;

export const VERSION: string = createRequire(import.meta.url)("factline/package.json").version;

export type { Progress } from "../progress.js";
export { type BuildReaderOptions, buildReader } from "./build-reader.js";
export { type Check, checkServers } from "./check-servers.js";
export type { LocalOptions } from "./context.js";
export { down } from "./down.js";
export { SMALL_ANSWER_MODEL, SMALL_EMBEDDINGS } from "./models/recipes.js";
export { type LocalSettings, NEEDS, type Need, type UpOptions, up } from "./up.js";

import { once } from "node:events";
import { Factline } from "../../../src/index.js";

// Connects, says so, and makes all the calls that it is then sent at once. Replies with their results.
const factline = await Factline.open(JSON.parse(process.env.OPTIONS ?? ""));
process.send?.("ready");
const [calls] = await once(process, "message");
const results = await Promise.all(
  calls.map(({ scope, verb, input }) => (scope ? factline.scope(scope) : factline)[verb](input)),
);
await factline.close();
process.send?.(results, () => process.disconnect());

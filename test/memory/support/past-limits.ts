import { Factline, LIMITS } from "../../../src/index.js";

// Makes calls that are just past each limit, and far past it, and prints how each was refused.
const factline = await Factline.open({ neo4j: JSON.parse(process.env.NEO4J ?? "") });
const memory = factline.scope(process.env.SCOPE ?? "");
const claim = { subject: "Edda", predicate: "uses", object: "Quillpad" } as const;

// Normalising this text, or checking each item of this list, would take more memory than the process has.
const text = (length: number) => "ﷺ".repeat(Math.min(length, 10_000_000));
const list = (length: number) => Array(length);
function* spaces(length: number) {
  for (let left = length; left > 0; left -= 2 ** 20) yield Buffer.alloc(Math.min(left, 2 ** 20), " ");
}

const calls = {
  noteLength: [(size) => memory.remember({ text: text(size) })],
  nameLength: [
    (size) => memory.assert({ ...claim, subject: text(size) }),
    (size) => memory.assert({ ...claim, object: text(size) }),
    (size) => memory.assert({ ...claim, topic: text(size) }),
    (size) => memory.remember({ text: "Hello.", noteId: text(size) }),
    (size) => memory.current({ subject: text(size) }),
    async (size) => factline.scope(text(size)),
  ],
  claimsPerCall: [
    (size) => memory.assert(list(size)),
    (size) => memory.assertEach(list(size)),
    (size) => memory.remember({ text: "Hello.", claims: list(size) }),
  ],
  entitiesPerNote: [(size) => memory.remember({ text: "Hello.", entities: list(size) })],
  replacedPerNote: [(size) => memory.remember({ text: "Hello.", replaces: list(size) })],
  metadataLength: [(size) => memory.remember({ text: "Hello.", metadata: { text: text(size) } })],
  scopesPerRecall: [(size) => factline.recall("Hello?", { scopes: list(size) })],
  exportLine: [(size) => memory.restore(spaces(size))],
  pageSize: [(limit) => memory.history({ limit })],
  declaredAliases: [async (size) => factline.scope("any", { about: "Edda", aliases: list(size) })],
  declaredTopics: [async (size) => factline.scope("any", { topics: list(size) })],
};

const refusals: Record<string, unknown[]> = {};
for (const [limit, ways] of Object.entries(calls)) {
  const attempts = ways.flatMap((call) => [call(LIMITS[limit] + 1), call(400_000_000)]);
  refusals[limit] = await Promise.all(attempts.map((call) => call.catch(({ code, message }) => ({ code, message }))));
}
await factline.close();
console.log(JSON.stringify(refusals));

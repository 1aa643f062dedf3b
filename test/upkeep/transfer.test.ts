import { expect, test } from "vitest";
import { manualClock, newScope, objectsOf, open, runCypher } from "../support/open.js";
import { answers, exported, holdersOf, INTACT } from "./support.js";

const lives = (object: string, eventTime: string) => ({
  noteId: object,
  text: `Zoë lives in ${object}.\u2028So "she" says. 🏡`,
  eventTime,
  claims: [{ subject: "Zoë", predicate: "located_in" as const, object }],
});

async function rig() {
  const clock = manualClock("2025-03-01");
  const factline = await open({ clock });
  const memory = factline.scope(newScope(), { about: "Zoë", topics: ["bank"] });
  await memory.remember(lives("Karn", "2025-01-01"));
  await memory.remember(lives("Vell", "2025-02-01"));
  return { clock, memory, empty: () => factline.scope(newScope()) };
}

test("a restored scope exports the same lines, recalls the same, and goes on from the same record time", async () => {
  const { clock, memory, empty } = await rig();
  await memory.current({ subject: "Zoë" });
  clock.set("2026-03-01");
  await memory.remember(lives("Pell", "2025-02-15"));
  await memory.retract({ noteId: "Pell" });
  await memory.consolidate();
  const [text, copy] = [await exported(memory), empty()];

  clock.set("2025-06-01");
  expect(await copy.restore(text)).toEqual({ notes: 3, claims: 3, warnings: [] });
  expect(await exported(copy)).toBe(text.replace(memory.scope, copy.scope));
  const recalled = async (own) => (await own.recall("Where does Zoë live?", { audit: true })).context;
  expect(await recalled(copy)).toBe(await recalled(memory));
  expect(await copy.status()).toMatchObject({ awaitingEmbedding: 0, archived: (await memory.status()).archived });
  expect((await copy.remember(lives("Vell", "2025-02-01"))).state).toBe("duplicate");
  expect((await copy.remember(lives("Marrow", "2025-05-01"))).recordedAt > "2026-03-01").toBe(true);
});

test("an export with a byte order mark and Windows line ends, in pieces that split letters, restores the same", async () => {
  const { memory, empty } = await rig();
  const [text, copy] = [await exported(memory), empty()];
  const bytes = Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}\r\n`);

  await copy.restore(Array.from(bytes, (byte) => Uint8Array.of(byte)));
  expect(await exported(copy)).toBe(text.replace(memory.scope, copy.scope));
});

test("a damaged, foreign or newer export is refused with its cause, and leaves nothing behind", async () => {
  const { memory, empty } = await rig();
  const text = await exported(memory);
  const lines = text.trimEnd().split("\n");
  const damaged: [string, RegExp][] = [
    ["", /cut short after 0 lines/],
    [lines.slice(0, -1).join("\n"), /cut short/],
    [text.slice(0, -30), /Line \d+: it is not JSON/],
    [lines.toSpliced(1, 1).join("\n"), /says that it has/],
    [text + text, /follows the last line/],
    [text.replace('"located_in"', '"adores"'), /Line \d+: .*predicate/],
    [text.replace('"version":2', '"version":3'), /format version 3.*Upgrade/],
    ['{"text":"Edda lives in Vell."}', /factline import/],
  ];
  for (const [source, cause] of damaged) {
    const copy = empty();
    await expect(copy.restore(source)).rejects.toThrow(cause);
    expect(await holdersOf(copy.scope, "")).toEqual([]);
  }
});

test("a scope that is not empty is not restored into, and keeps all that it has", async () => {
  const { memory } = await rig();
  const text = await exported(memory);

  await expect(memory.restore(text)).rejects.toThrow(/not empty/);
  expect(await exported(memory)).toBe(text);
});

test("rebuild undoes what hand-written Cypher did to the edges, past beliefs included", async () => {
  const { memory } = await rig();
  const [{ recordedAt: knownAt }] = (await memory.trace({ asOf: "2025-01-15" })).facts.map(({ note }) => note);
  const both = async () => [await answers(memory), await answers(memory, { knownAt })];
  const before = await both();
  const tamper = (query: string) =>
    runCypher(`MATCH (zoe:Entity {scope: $scope, key: 'zoë'}) ${query}`, { scope: memory.scope });

  await tamper("MATCH (zoe)-[r:LOCATED_IN]->({name: 'Karn'}) SET r.validTo = null");
  await tamper("MATCH (zoe)-[r:PAST_BELIEF]->() DELETE r");
  await tamper("MATCH (zoe)-[:LOCATED_IN]->(vell {name: 'Vell'}) CREATE (zoe)-[:LIKES]->(vell)");
  expect(await memory.rebuild({ dryRun: true })).toEqual({ missing: 2, unfounded: 2 });
  expect(await memory.rebuild()).toEqual({ missing: 2, unfounded: 2 });
  expect(await both()).toEqual(before);

  await tamper("DETACH DELETE zoe");
  expect(objectsOf(await memory.history())).toEqual([]);
  await memory.rebuild();
  expect(await both()).toEqual(before);
  expect(await memory.rebuild()).toEqual(INTACT);
});

import neo4j from "neo4j-driver";
import { expect, onTestFinished, test } from "vitest";
import { manualClock, objectsOf, openMemory } from "../support/open.js";
import { ownServer } from "../support/own-server.js";
import { answers, exported } from "./support.js";

const NOTHING = { folded: 0, doubted: 0, archived: { facts: 0, episodes: 0 }, changes: [] };
const birthday = {
  text: "Edda has her birthday on 4 March.",
  claims: [{ subject: "Edda", predicate: "born_on" as const, object: "--03-04" }],
};

async function aged(notes, until = "2025-01-01") {
  const clock = manualClock("2024-01-01");
  const memory = await openMemory({ clock });
  for (const note of notes) await memory.remember(note);
  clock.set(until);
  return { memory, clock };
}

test("what has faded is out of default recall, flagged in listings, and still true", async () => {
  const { memory } = await aged([birthday]);
  expect((await memory.consolidate()).archived).toEqual({ facts: 1, episodes: 1 });

  expect(await memory.recall("whose birthday is it")).toMatchObject({ context: "", facts: [], episodes: [] });
  const flagged = [{ object: "--03-04", status: "current", archived: true }];
  expect((await memory.history()).facts).toMatchObject(flagged);
  expect((await memory.trace({ subject: "Edda" })).facts).toMatchObject(flagged);
  expect((await memory.recall("whose birthday is it", { audit: true })).facts).toMatchObject(flagged);
  expect((await memory.status()).archived).toEqual({ facts: 1, episodes: 1 });
  expect(await memory.current({ subject: "Edda" })).toMatchObject({ status: "ok", facts: flagged });
});

test.each([
  ["recalled by name", (memory) => memory.recall("When is Edda's birthday?")],
  ["looked up", (memory) => memory.current({ subject: "Edda" })],
  ["stated again", (memory) => memory.remember(birthday)],
])("an archived fact is back once it is %s, and the next pass leaves it", async (_, revive) => {
  const { memory } = await aged([birthday]);
  await memory.consolidate();

  await revive(memory);
  expect((await memory.status()).archived.facts).toBe(0);
  await memory.consolidate();
  expect((await memory.recall("whose birthday is it")).facts).toMatchObject([{ subject: "Edda", archived: false }]);
});

test("use keeps a memory out of the archive, and a plan is not archived before its day", async () => {
  const { memory, clock } = await aged(
    [
      birthday,
      { text: "Joss likes quince.", claims: [{ subject: "Joss", predicate: "likes", object: "quince" }] },
      { text: "Launch in 2026.", claims: [{ subject: "Launch", predicate: "scheduled_for", object: "2026-05-01" }] },
    ],
    "2024-11-01",
  );
  await memory.current({ subject: "Joss" });
  clock.set("2025-01-01");

  await memory.consolidate();
  expect((await memory.history()).facts.filter(({ archived }) => archived)).toMatchObject([{ subject: "Edda" }]);
});

test("of two notes that fit equally well, recall takes the one that has been used", async () => {
  for (const [used, word] of [
    ["a", "amber"],
    ["b", "birch"],
  ]) {
    const notes = [
      { noteId: "a", text: "Spare key: amber", extract: false },
      { noteId: "b", text: "Spare key: birch", extract: false },
    ];
    const { memory } = await aged(notes, "2024-03-01");
    for (let count = 0; count < 3; count++) await memory.recall(word, { limit: 1 });
    expect((await memory.status()).usage.uses.episodes).toBe(3);
    expect((await memory.recall("spare key", { limit: 1 })).episodes).toMatchObject([{ noteId: used }]);
  }
});

test("audit reads do not count as uses", async () => {
  const { memory } = await aged([birthday], "2024-02-01");
  await memory.history({ subject: "Edda" });
  await memory.trace({ subject: "Edda" });
  await memory.current();
  await memory.current({ subject: "Edda", knownAt: "2024-01-15" });
  await memory.recall("Edda", { audit: true });
  await memory.recall("Edda", { knownAt: "2024-01-15" });
  await memory.review();
  await exported(memory);
  expect((await memory.status()).usage.uses).toEqual({ facts: 0, episodes: 0 });

  await memory.recall("Edda's birthday");
  expect((await memory.status()).usage.uses).toEqual({ facts: 1, episodes: 1 });
});

test("a read does not wait for its use to be counted", async () => {
  const { memory } = await aged([birthday]);
  await memory.consolidate();
  const { uri, username, password, database } = ownServer().neo4j;
  const driver = neo4j.driver(uri, neo4j.auth.basic(username, password));
  onTestFinished(() => driver.close());
  const blocker = await driver.session({ database }).beginTransaction();
  await blocker.run("MATCH (u:Usage {scope: $scope}) SET u.locked = true", { scope: memory.scope });

  for (const _ of [1, 2]) expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["--03-04"]);
  await blocker.rollback();
  expect((await memory.status()).usage.uses.facts).toBe(2);
});

test("repeated notes are folded into the newest, and come back if that one is retracted", async () => {
  const gate = (noteId: string, text: string) => ({ noteId, text, extract: false });
  const { memory } = await aged(
    [
      gate("first", "The gate code is 4417."),
      gate("second", "the gate code is 4417"),
      gate("third", "The gate code is 4417!"),
      gate("other", "The gate code is not 4417."),
    ],
    "2024-01-02",
  );
  const quoted = async () =>
    (await memory.recall("gate code")).episodes.map(({ noteId, repeats }) => [noteId, repeats]);

  expect(await memory.consolidate()).toMatchObject({ folded: 2 });
  expect(await quoted()).toEqual([
    ["third", 2],
    ["other", 0],
  ]);
  await memory.retract({ noteId: "third" });
  expect((await quoted()).map(([noteId]) => noteId)).toContain("second");
});

test("what review doubts fades sooner, until it is confirmed", async () => {
  const likes = (object: string, source) => ({
    text: `Joss likes ${object}.`,
    source,
    claims: [{ subject: "Joss", predicate: "likes", object }],
  });
  const notes = [likes("quince", "user_statement"), likes("fennel", "agent_inference")];
  const { memory } = await aged(notes, "2024-04-01");

  expect(await memory.consolidate()).toMatchObject({ doubted: 1, archived: { facts: 1 } });
  const [, fennel] = (await memory.history()).facts;
  expect(fennel).toMatchObject({ object: "fennel", archived: true });
  await memory.confirm({ factId: fennel.id });
  expect(await memory.consolidate()).toMatchObject(NOTHING);
  expect((await memory.status()).archived.facts).toBe(0);
});

test("consolidate has a dry run, is idempotent, reports contradictions and changes no value", async () => {
  const lives = (object: string) => ({
    text: `Joss lives in ${object}.`,
    eventTime: "2024-01-01",
    claims: [{ subject: "Joss", predicate: "located_in", object }],
  });
  const { memory } = await aged([birthday, birthday, lives("Vell"), lives("Karn")]);
  const [log, before] = [await exported(memory), await answers(memory, { without: ["archived"] })];

  const preview = await memory.consolidate({ dryRun: true });
  expect(await exported(memory)).toBe(log);
  expect(preview).toMatchObject({
    folded: 1,
    doubted: 2,
    archived: { facts: 2 },
    contradictions: [{ kind: "conflict" }],
  });
  expect(await memory.consolidate()).toEqual({ ...preview, dryRun: false });

  const once = await exported(memory);
  expect(await memory.consolidate()).toMatchObject({ ...NOTHING, contradictions: [{ kind: "conflict" }] });
  expect(await exported(memory)).toBe(once);
  expect(await answers(memory, { without: ["archived"] })).toEqual(before);
});

import { expect, test } from "vitest";
import { newScope, objectsOf, open, openMemory, runCypher } from "../support/open.js";
import { scripted } from "../support/scripted.js";
import { exported, holdersOf, INTACT } from "./support.js";

const script = {
  "Ruark is allergic to quince.": "Ruark | has attribute | quince # allergy",
  "Ruark lives in Tessel.": "Ruark | located in | Tessel",
  "Edda is friends with Ruark.": "Edda | friend of | Ruark",
  "Edda lives in Vell.": "Edda | located in | Vell",
};
const plan = { subject: "Garrow", predicate: "subscribes_to" } as const;

test("an erased note is not found by name, keyword, vector, history or any time, even after a rebuild", async () => {
  const memory = await openMemory({ model: scripted(script) });
  await memory.remember({ text: "Edda lives in Vell." });
  const { noteId, recordedAt } = await memory.remember({ text: "Ruark is allergic to quince." });
  expect((await memory.recall("quince")).facts).toMatchObject([{ subject: "Ruark" }]);

  expect(await memory.erase({ noteId })).toEqual({
    notes: [noteId],
    redacted: [],
    claims: 1,
    namesakes: [],
    undecided: [],
  });
  expect(await memory.rebuild()).toEqual(INTACT);
  const results = [
    await memory.current({ asOf: recordedAt, knownAt: recordedAt }),
    await memory.history({ knownAt: recordedAt }),
    await memory.recall("quince", { audit: true }),
    await memory.recall("Ruark is allergic to quince.", { knownAt: recordedAt }),
  ];
  expect(JSON.stringify(results)).not.toMatch(/ruark|quince/i);
  expect([...(await holdersOf(memory.scope, "quince")), ...(await holdersOf(memory.scope, "ruark"))]).toEqual([]);
  const indexed = await runCypher(
    "CALL db.index.fulltext.queryNodes('factline_episode_text', 'quince') YIELD node WHERE node.scope = $scope RETURN node",
    { scope: memory.scope },
  );
  expect(indexed).toEqual([]);
});

test("a token goes from values, reasons, previous values, past beliefs and earlier versions of the note", async () => {
  const memory = await openMemory();
  const secret = (object: string, text: string) =>
    memory.remember({
      noteId: "secret",
      text,
      eventTime: "2025-02-01",
      source: "system_of_record",
      claims: [{ ...plan, object }],
    });
  await memory.assert({ ...plan, object: "Basic", eventTime: "2025-01-01" });
  const first = await secret("Zq7token One", "Garrow is on Zq7token One.");
  await secret("Zq7token Two", "Garrow is on Zq7token Two.");
  await memory.assert({ ...plan, object: "Plus", eventTime: "2025-03-01" });
  await memory.assert({ ...plan, object: "Gold", eventTime: "2025-04-01", source: "system_of_record" });
  await memory.recall("Garrow plan", { asOf: "2025-02-15" });
  const fields = (await holdersOf(memory.scope, "zq7token")).flatMap((properties) =>
    Object.keys(properties).filter((key) => /zq7token/i.test(JSON.stringify(properties[key]))),
  );
  expect(fields).toEqual(expect.arrayContaining(["text", "sentence", "name", "reason", "previous"]));

  await memory.erase({ noteId: "secret" });
  expect(await holdersOf(memory.scope, "zq7token")).toEqual([]);
  expect(objectsOf(await memory.history(plan))).toEqual(["Basic", "Plus", "Gold"]);
  expect(objectsOf(await memory.current({ ...plan, knownAt: first.recordedAt }))).toEqual(["Basic"]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
  expect(await runCypher("MATCH (u:Usage {scope: $scope}) RETURN u", { scope: memory.scope })).toEqual([]);
});

test("the spelling, label and self-naming that only the erased note gave go with it", async () => {
  const memory = await openMemory();
  await memory.assert([
    { subject: { name: "Sam Zq7token", key: "user-7" }, predicate: "works_at", object: "Eskil", noteId: "secret" },
    { subject: "I", predicate: "has_attribute", topic: "name", object: "Ada Zq7token" },
  ]);
  await memory.assert({ subject: { name: "Sam", key: "user-7" }, predicate: "likes", object: "fennel" });
  await memory.assert({ subject: "I", predicate: "likes", object: "quince" });

  await memory.erase({ noteId: "secret" });
  expect(await holdersOf(memory.scope, "zq7token")).toEqual([]);
  expect((await memory.history()).facts.map(({ subject }) => subject)).toEqual(["Sam", "(self)"]);
  expect(await runCypher("MATCH (n:Person {scope: $scope}) RETURN n", { scope: memory.scope })).toEqual([]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
});

test("an erased entity goes with its other names and every text that names it, and facts about others stay", async () => {
  const factline = await open({ model: scripted(script) });
  const memory = factline.scope(newScope());
  await factline.scope(memory.scope, { about: "Ruark" }).remember({ noteId: "own", text: "Ruark lives in Tessel." });
  await memory.remember({ noteId: "mixed", text: "Edda is friends with Ruark. Edda lives in Vell." });
  await memory.remember({ noteId: "aside", text: "Lunch with RUARK was fun.", extract: false });
  await memory.remember({ noteId: "spoken", text: "What a week.", speaker: "Ruark", extract: false });
  await memory.remember({ noteId: "unread", text: "Ask Ruark.", wait: false });
  await memory.remember({ noteId: "other", text: "Lunch at noon.", extract: false });
  await memory.assert([
    { noteId: "list", subject: "Edda", predicate: "decided", topic: "keys", object: "leave them with Ruark" },
    { subject: "Ruark’s dog", predicate: "likes", object: "quince" },
    { subject: "Roo", predicate: "works_at", object: "Eskil" },
    { subject: "Joss", predicate: "works_at", object: "Eskil" },
  ]);
  await memory.alias({ from: "Roo", to: "Ruark" });

  const before = await exported(memory);
  const preview = await memory.erase({ entity: "roo", dryRun: true });
  expect(await exported(memory)).toBe(before);
  expect(await memory.erase({ entity: "roo" })).toEqual(preview);
  expect(preview).toMatchObject({
    notes: ["aside", "own", "spoken", "unread"],
    redacted: ["list", "mixed"],
    claims: 5,
  });

  for (const text of ["ruark", '"roo"', "tessel", "quince"]) expect(await holdersOf(memory.scope, text)).toEqual([]);
  await factline.reread({ scope: memory.scope, all: true });
  expect(objectsOf(await memory.history())).toEqual(["Vell", "Eskil"]);
  expect((await memory.trace({ subject: "Edda" })).facts[0].note).toMatchObject({
    text: null,
    sentence: "Edda lives in Vell.",
  });
  expect((await memory.recall("lunch")).context).toContain("Lunch at noon.");
  const vectors = "MATCH (e:Episode {scope: $scope}) WHERE e.embedding IS NOT NULL RETURN e.noteId AS noteId";
  expect(await runCypher(vectors, { scope: memory.scope })).toEqual([{ noteId: "other" }]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
});

test("erasing an entity spares its namesakes, and gives back what it displaced", async () => {
  const memory = await openMemory();
  const say = (noteId: string, text: string, subject, object: string, eventTime = "2025-01-01") =>
    memory.remember({ noteId, text, eventTime, claims: [{ subject, predicate: "located_in", object }] });
  await say("1", "Edda lives in New York.", "Edda", "New York");
  await say("2", "Edda moved to York.", "Edda", "York", "2025-02-01");
  await say("3", "Sam lives in Yorkshire.", { name: "Sam", key: "sam-1" }, "Yorkshire");
  await say("4", "Sam lives in Vell.", { name: "Sam", key: "sam-2" }, "Vell");

  expect(await memory.erase({ entity: "York" })).toEqual({
    notes: ["2"],
    redacted: [],
    claims: 1,
    namesakes: ["New York"],
    undecided: [],
  });
  expect((await memory.history({ subject: "Edda" })).facts).toMatchObject([{ object: "New York", validTo: null }]);
  await expect(memory.erase({ entity: "Sam" })).rejects.toThrow(/no entity "Sam".*key sam-1.*erased by id: /);
  expect(await memory.erase({ entity: { name: "Sam", key: "sam-2" } })).toMatchObject({ notes: ["4"], redacted: [] });
  expect((await memory.recall("Yorkshire")).context).toContain("Sam lives in Yorkshire.");
});

test("erasing and dropping stay within their scope, and a drop leaves no node", async () => {
  const factline = await open({ model: scripted(script) });
  const [memory, neighbour] = [
    factline.scope(newScope(), { about: "Edda", aliases: ["Ed"] }),
    factline.scope(newScope()),
  ];
  for (const own of [memory, neighbour])
    await own.remember({ noteId: "n", text: "Ruark lives in Tessel. Edda lives in Vell." });
  const before = await exported(neighbour);

  await memory.erase({ entity: "Ruark" });
  await memory.current({ subject: "Edda" });
  await memory.drop();
  expect(await holdersOf(memory.scope, "")).toEqual([]);
  expect(await exported(neighbour)).toBe(before);
});

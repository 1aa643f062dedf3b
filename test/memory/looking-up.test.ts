import { expect, test } from "vitest";
import { newScope, objectsOf, open, openMemory, runCypher } from "../support/open.js";
import { outcomesOf, periodsOf, range } from "./support/results.js";

const home = (object: string, eventTime?: string, more = {}) =>
  ({ subject: "Edda", predicate: "located_in", object, eventTime, ...more }) as const;

test("a fact is plain JSON, with null for what it lacks", async () => {
  const memory = await openMemory();
  const { noteId, recordedAt, claims } = await memory.assert(home("Vell", "2025-09-01"));
  const result = await memory.current({ subject: "edda", predicate: "located_in" });
  expect(result).toStrictEqual(JSON.parse(JSON.stringify(result)));
  expect(result).toMatchObject({ status: "ok", challengers: [] });
  expect(result.facts[0]).toMatchObject({
    ...{ subject: "Edda", predicate: "located_in", object: "Vell", topic: null, previous: null, status: "current" },
    ...{ validFrom: "2025-09-01T00:00:00.000Z", validTo: null, source: "user_statement", confidence: 0.9 },
    ...{ noteId, recordedAt, claimId: claims[0].claimId },
  });
});

test("the graph has real relationship types, and plain Cypher finds what is true now", async () => {
  const memory = await openMemory();
  await memory.assert([home("Marrow", "2024-01-01"), { subject: "Edda", predicate: "works_at", object: "Eskil" }]);
  await memory.assert(home("Vell", "2025-01-01"));
  await memory.assert(home("Karn", "2025-02-01", { source: "agent_inference" }));
  const rows = await runCypher(
    `MATCH (:Person {scope: $scope, name: 'Edda'})-[r:WORKS_AT|LOCATED_IN]->(o)
     WHERE r.validFrom <= datetime() AND (r.validTo IS NULL OR r.validTo > datetime())
     RETURN type(r) AS type, o.name AS name, o:Place AS isPlace ORDER BY type`,
    { scope: memory.scope },
  );
  expect(rows).toEqual([
    { type: "LOCATED_IN", name: "Vell", isPlace: true },
    { type: "WORKS_AT", name: "Eskil", isPlace: false },
  ]);
});

test("spellings of one name are one entity, and keys keep namesakes apart", async () => {
  const memory = await openMemory();
  for (const subject of ["KVRT", "kvrt", "KVRT "]) await memory.assert({ ...home("Vell"), subject });
  expect((await memory.current()).facts).toMatchObject([{ subject: "KVRT", confidence: 0.999 }]);
  const ann = (key: string) => ({ name: "Ann", key });
  await memory.assert([home("Karn", undefined, { subject: ann("1") }), home("Pell", undefined, { subject: ann("2") })]);
  expect((await memory.current({ subject: ann("2") })).facts).toMatchObject([{ subjectKey: "2", object: "Pell" }]);
});

test("a symmetric fact is one edge, seen from either end", async () => {
  const memory = await openMemory();
  await memory.assert({ subject: "Joss", predicate: "sibling_of", object: "Edda" });
  const again = await memory.assert({ subject: "Edda", predicate: "sibling_of", object: "Joss" });
  expect(outcomesOf(again)).toEqual(["corroborated"]);
  for (const [subject, object] of [
    ["Edda", "Joss"],
    ["Joss", "Edda"],
  ]) {
    expect((await memory.current({ subject, predicate: "sibling_of" })).facts).toMatchObject([{ subject, object }]);
    expect((await memory.current({ object })).facts).toMatchObject([{ subject, object }]);
    expect(await memory.related(subject, "sibling_of")).toMatchObject([{ name: object }]);
  }
});

test("a tie reads as a conflict until a later note settles it", async () => {
  const memory = await openMemory();
  await memory.assert(home("Karn", "2025-01-01"));
  expect(outcomesOf(await memory.assert(home("Pell", "2025-01-01")))).toEqual(["conflict"]);
  expect(await memory.current({ subject: "Edda" })).toMatchObject({ status: "conflict", facts: { length: 2 } });
  await memory.assert(home("Pell", "2025-02-01"));
  expect(await memory.current({ subject: "Edda" })).toMatchObject({ status: "ok", facts: [{ object: "Pell" }] });
});

test("`not_found` lists the topics and near names that do exist", async () => {
  const memory = await openMemory();
  await memory.assert({ subject: "Pellam Freight", predicate: "uses", object: "Postgres", topic: "Main_Database" });
  expect(await memory.current({ subject: "Pellam Freight", predicate: "uses", topic: "db" })).toMatchObject({
    status: "not_found",
    topics: ["main database"],
  });
  for (const subject of ["Pellam", "Pelam Freight"])
    expect((await memory.current({ subject })).nearNames).toEqual(["Pellam Freight"]);
});

test("values are found by object, whatever their type", async () => {
  const memory = await openMemory();
  await memory.assert([
    { subject: "Acme", predicate: "has_attribute", topic: "seats", object: 0 },
    { subject: "Acme", predicate: "has_attribute", topic: "active", object: false },
  ]);
  expect((await memory.current({ object: 0 })).facts).toMatchObject([{ topic: "seats", object: "0" }]);
  expect((await memory.current({ subject: "Acme", predicate: "has_attribute", object: false })).facts).toMatchObject([
    { topic: "active" },
  ]);
});

test.each(["current", "history"] as const)("%s pages through every fact once", async (verb) => {
  const memory = await openMemory();
  await memory.assert(range(25).map((n) => ({ subject: "Edda", predicate: "owns", object: `thing ${n}` })));
  await memory.assert({ subject: "Edda", predicate: "owns", stance: "ended", source: "agent_inference" });
  for (const filter of [{}, { subject: "Edda", predicate: "owns" }] as const) {
    const pages = [await memory[verb]({ ...filter, limit: 10 })];
    while (pages.at(-1)?.cursor) pages.push(await memory[verb]({ ...filter, limit: 10, cursor: pages.at(-1)?.cursor }));
    expect(pages.map(({ facts }) => facts.length)).toEqual([10, 10, 5]);
    expect(new Set(pages.flatMap(objectsOf)).size).toBe(25);
  }
});

test("trace gives the note, the method, what was replaced and what corroborates it", async () => {
  const memory = await openMemory();
  await memory.assert(home("Marrow", "2025-01-01"));
  const said = { eventTime: "2025-02-01", origin: "call", noteId: "move" };
  await memory.remember({ ...said, text: "It rained. Edda is in Vell.", claims: [home("Vell")] });
  await memory.assert(home("Vell", "2025-03-01", { noteId: "form" }));
  expect((await memory.trace({ subject: "Edda" })).facts).toMatchObject([
    {
      note: { noteId: "move", origin: "call", sentence: "Edda is in Vell.", speaker: null },
      method: "supplied",
      replaced: [{ object: "Marrow" }],
      corroboration: [{ noteId: "form", text: null }],
    },
  ]);
});

test("the same note again is a no-op, and new text under its id is an edit", async () => {
  const memory = await openMemory();
  const note = (place: string) => ({ noteId: "one", text: `Edda is in ${place}.`, claims: [home(place)] });
  const first = await memory.remember({ ...note("Karn"), eventTime: "2025-01-01" });
  expect((await memory.remember(note("Karn"))).state).toBe("duplicate");
  await memory.remember(note("Pell"));
  expect(periodsOf(await memory.history())).toEqual(["Pell 2025-01-01.."]);
  expect(objectsOf(await memory.history({ knownAt: first.recordedAt }))).toEqual(["Karn"]);
  await memory.remember(note("Karn"));
  expect((await memory.trace()).facts).toMatchObject([{ object: "Karn", corroboration: [] }]);
});

test("a handle follows the names that another process gives the scope", async () => {
  const scope = newScope();
  const [here, there] = [(await open()).scope(scope), await open()];
  const plan = (subject, object, eventTime) => ({ subject, predicate: "subscribes_to", object, eventTime }) as const;
  const planOf = async (subject) => objectsOf(await here.current({ subject, predicate: "subscribes_to" }));
  await here.assert([plan("Acme", "Basic", "2025-01-01"), plan("Acme Ltd", "Plus", "2025-05-01")]);
  expect([await planOf("Acme"), await planOf("I")]).toEqual([["Basic"], []]);

  await there.scope(scope, { about: "Acme", aliases: ["Acme Ltd"] }).current();
  expect([await planOf("Acme"), await planOf("Acme Ltd"), await planOf("I")]).toEqual([["Plus"], ["Plus"], ["Plus"]]);
  await there.scope(scope).drop();
  await there.scope(scope).assert(plan("Acme Ltd", "Team", "2025-06-01"));
  expect([await planOf("Acme"), await planOf("Acme Ltd")]).toEqual([[], ["Team"]]);
});

test("one scope sees nothing of another, and dropping it leaves the other whole", async () => {
  const [north, south] = [await openMemory(), await openMemory()];
  await north.assert({ subject: "Calla", predicate: "works_at", object: "Ostrey", noteId: "one" });
  await south.assert({ subject: "Dov", predicate: "has_role", object: "cook", noteId: "one" });
  for (const query of [
    { subject: "Calla" },
    { subject: "Calla", predicate: "works_at" },
    { object: "Ostrey" },
  ] as const) {
    expect(await south.current(query)).toMatchObject({ facts: [], nearNames: [] });
    expect((await south.history(query)).facts).toEqual([]);
  }
  await south.drop();
  expect(await runCypher("MATCH (n) WHERE $scope IN [n.scope, n.id] RETURN n", { scope: south.scope })).toEqual([]);
  expect(objectsOf(await north.current())).toEqual(["Ostrey"]);
});

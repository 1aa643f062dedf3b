import { expect, test } from "vitest";
import { IMPORT_LIMITS } from "../../src/importers/index.js";
import { jsonLines, read } from "./files.js";

const entities = [
  { name: "Edda_Lund", entityType: "person", observations: ["Lives in Marrow", "Moved to Vell"] },
  { name: "default_user", entityType: "person", observations: ["Allergic to peanuts"] },
];
const relations = [
  { from: "Edda_Lund", to: "Eskil", relationType: "worksAt" },
  { from: "default_user", to: "Edda_Lund", relationType: "is child of" },
  { from: "Eskil", to: "Ombrel", relationType: "competes_with" },
];

test("the MCP memory server's file gives its entities, observations and relations", async () => {
  const lines = jsonLines(
    ...entities.map((entity) => ({ type: "entity", ...entity })),
    ...relations.map((relation) => ({ type: "relation", ...relation })),
  );
  const { notes, problems } = await read("memory.jsonl", `${lines}{"type":"entity"}`);
  expect(notes.map(({ text, claims }) => [text, ...(claims ?? []).flatMap(Object.values)])).toEqual([
    ["Edda Lund (person)"],
    ["Edda Lund: Lives in Marrow"],
    ["Edda Lund: Moved to Vell"],
    ["Allergic to peanuts"],
    ["Edda Lund works at Eskil.", "Edda Lund", "works_at", "Eskil"],
    ["User is child of Edda Lund.", "Edda Lund", "parent_of", "I"],
    ["Eskil competes with Ombrel."],
  ]);
  expect(new Set(notes.map(({ source }) => source))).toEqual(new Set(["agent_inference"]));
  expect(problems).toEqual([expect.stringMatching(/^6: It is neither/)]);
  expect((await read("memory.json", lines)).notes).toEqual(notes);
  expect((await read("graph.json", JSON.stringify({ entities, relations }, null, 2))).notes).toEqual(notes);
});

const memory = (id: string, text: string, rest = {}) => ({
  ...{ id, memory: text, user_id: "edda", created_at: "2025-01-01T10:00:00.123456-08:00", updated_at: null, ...rest },
});

test("Mem0's memories are as of their last update, however large the file", async () => {
  const results = [memory("1", "Is vegetarian"), memory("2", "Lives in Vell", { updated_at: "2025-06-01T00:00:00Z" })];
  const graph = [{ source: "edda", relationship: "works_at", target: "eskil_labs" }];
  const padding = "x".repeat(IMPORT_LIMITS.lineLength);
  const { notes, problems } = await read("mem0.json", JSON.stringify({ padding, results, relations: graph }));
  expect(problems).toEqual([]);
  expect(notes).toMatchObject([
    { noteId: "1", text: "Is vegetarian", eventTime: "2025-01-01T10:00:00.123-08:00", origin: "Mem0" },
    { noteId: "2", eventTime: "2025-06-01T00:00:00.000Z", source: "agent_inference" },
    { claims: [{ subject: "I", predicate: "works_at", object: "eskil labs" }] },
  ]);
  expect((await read("mem0.json", JSON.stringify(results))).notes).toEqual(notes.slice(0, 2));
  const cut = await read("mem0.json", JSON.stringify({ results }).slice(0, -20));
  expect([cut.notes.length, cut.problems]).toEqual([1, [expect.stringContaining("not valid JSON")]]);
});

test("the memories of several users never share a scope", async () => {
  const file = JSON.stringify([memory("1", "Is vegetarian"), memory("2", "Eats fish", { user_id: "joss" })]);
  expect(await read("a.json", file)).toMatchObject({
    notes: [],
    problems: [expect.stringContaining("--scope-column")],
  });
  const { entries } = await read("a.json", file, { columns: { scope: "user_id" } });
  expect(entries.flatMap(({ scope }) => scope ?? [])).toEqual(["edda", "joss"]);
});

test("what was deleted in OpenMemory stays deleted", async () => {
  const memories = ["active", "deleted"].map((state) => ({
    id: state,
    content: state,
    state,
    app_id: "a",
    archived_at: null,
  }));
  const { notes, warnings } = await read("memories.json", JSON.stringify({ user: { id: "u" }, apps: [{}], memories }));
  expect({ notes, warnings }).toMatchObject({
    notes: [{ text: "active" }],
    warnings: [expect.stringContaining("1 in all")],
  });
});

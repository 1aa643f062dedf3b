import { expect, test, vi } from "vitest";
import { fakeOllama } from "../support/fake-ollama.js";
import { newScope, objectsOf, open, openMemory, runCypher } from "../support/open.js";
import { readingBy, ScriptedModel, scripted } from "../support/scripted.js";
import { anotherProcess } from "./support/another-process.js";
import { periodsOf, range } from "./support/results.js";

const text = "Edda moved to Vell.";
const script = { [text]: "Edda | located in | Vell" };
const boats = Object.fromEntries(range(12).map((n) => [`Ada owns boat ${n}.`, `Ada | owns | boat ${n}`]));

test("`wait: false` stores the note and calls no model, and `work` reads it as of its own time", async () => {
  const model = scripted(script);
  const factline = await open({ model });
  const memory = factline.scope(newScope());
  expect(await memory.remember({ text, eventTime: "2025-09-01", wait: false })).toMatchObject({ state: "pending" });
  expect(model.prompts).toEqual([]);
  expect(await memory.status()).toMatchObject({ notes: { pending: 1 }, awaitingEmbedding: 1 });

  const { scope } = memory;
  expect(await factline.work({ scope })).toEqual({ read: 1, failed: 0, embedded: 1, warnings: [] });
  expect(periodsOf(await memory.history())).toEqual(["Vell 2025-09-01.."]);
  expect(await factline.work({ scope })).toEqual({ read: 0, failed: 0, embedded: 0, warnings: [] });
});

test("workers share the queue, and each note is read once", async () => {
  const busy = new Set();
  const workerNamed = (name: string) =>
    new ScriptedModel(async (prompt) => {
      busy.add(name);
      await vi.waitUntil(() => busy.size === 3, 30_000);
      return readingBy(boats)(prompt);
    });
  const models = ["a", "b", "c"].map(workerNamed);
  const memory = await openMemory();
  for (const text of Object.keys(boats)) await memory.remember({ text, wait: false });

  await Promise.all(models.map(async (model) => (await open({ model })).work({ scope: memory.scope })));
  expect(models.flatMap(({ prompts }) => prompts)).toHaveLength(12);
  expect(await memory.status()).toMatchObject({ notes: { read: 12, pending: 0 }, facts: { current: 12 } });
});

test("a killed worker's note is read by another once its lease has run out", async () => {
  const ollama = await fakeOllama();
  ollama.intercept = () => new Promise(() => {});
  const model = scripted(script);
  const factline = await open({ model });
  const memory = factline.scope(newScope());
  const { scope } = memory;
  await memory.remember({ text, wait: false });

  const worker = await anotherProcess({ model: "factline-reader-scripted", ollamaUrl: ollama.url });
  await worker.start([{ verb: "work", input: { scope } }]);
  await vi.waitUntil(() => ollama.requests.length > 0, 30_000);
  await worker.kill();
  await expect(factline.work({ scope, signal: AbortSignal.timeout(600) })).rejects.toMatchObject({ code: "aborted" });
  expect(model.prompts).toEqual([]);

  await runCypher("MATCH (e:Episode {scope: $scope}) SET e.leaseUntil = e.leaseUntil - duration('PT15S')", { scope });
  expect(await factline.work({ scope })).toMatchObject({ read: 1 });
  expect(objectsOf(await memory.current())).toEqual(["Vell"]);
});

test("a note that keeps failing is tried once a run, and holds up no other", async () => {
  const model = new ScriptedModel((prompt) => (prompt.includes("Bad") ? "no" : readingBy(script)(prompt)));
  const factline = await open({ model });
  const memory = factline.scope(newScope());
  await memory.remember({ text: "Bad.", wait: false });
  await memory.remember({ text, wait: false });
  expect(await factline.work({ scope: memory.scope })).toMatchObject({ read: 1, failed: 1 });
  expect(await factline.work({ scope: memory.scope })).toMatchObject({ read: 0, failed: 1 });
});

test("a watching worker reads notes as they come, until its signal", async () => {
  const factline = await open({ model: scripted(script) });
  const memory = factline.scope(newScope());
  const stop = new AbortController();
  const watching = factline.work({
    scope: memory.scope,
    watch: true,
    signal: stop.signal,
    onReceipt: () => stop.abort(),
  });
  await memory.remember({ text, wait: false });
  expect(await watching).toMatchObject({ read: 1 });
});

test("a note that is edited while it is being read keeps only the edit's claims", async () => {
  const edit = "Edda moved to Karn.";
  const model = new ScriptedModel(async (prompt) => {
    if (prompt.includes(text)) await memory.remember({ text: edit, noteId: "move" });
    return readingBy({ ...script, [edit]: "Edda | located in | Karn" })(prompt);
  });
  const memory = await openMemory({ model });
  expect(await memory.remember({ text, noteId: "move" })).toMatchObject({
    claims: [],
    warnings: [expect.stringMatching(/changed/)],
  });
  expect(objectsOf(await memory.history())).toEqual(["Karn"]);
});

test("`reread` replaces a weaker model's claims, keeps the audit trail, and leaves supplied claims alone", async () => {
  const note = "Edda left Marrow for Vell and likes it.";
  const memory = await openMemory({
    model: scripted({ [note]: "Edda | located in | Marrow ; Edda | likes | Vell" }, "weak"),
  });
  await memory.remember({ text: note });
  const claims = [{ subject: "Joss", predicate: "owns", object: "Skerry" } as const];
  const { recordedAt: knownAt } = await memory.remember({ text: "Joss owns Skerry.", claims });
  const then = await memory.current({ knownAt });

  const { scope } = memory;
  const broken = await open({ model: new ScriptedModel(() => "no", "broken") });
  expect(await broken.reread({ scope })).toMatchObject({ read: 0, failed: 1 });
  expect((await memory.current()).facts).toEqual(then.facts);

  const strong = await open({
    model: scripted({ [note]: "Edda | located in | Vell ; Edda | likes | Vell" }, "strong"),
  });
  expect(await strong.reread({ scope })).toMatchObject({ read: 1, failed: 0 });
  expect((await memory.trace({ predicate: "located_in" })).facts).toMatchObject([{ object: "Vell", method: "strong" }]);
  expect(objectsOf(await memory.history()).sort()).toEqual(["Skerry", "Vell", "Vell"]);
  expect(await memory.current({ knownAt })).toEqual(then);
  expect((await memory.trace({ predicate: "located_in", knownAt })).facts).toMatchObject([{ method: "weak" }]);
  expect(await strong.reread({ scope })).toMatchObject({ read: 0 });
});

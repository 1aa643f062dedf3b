import getPort from "get-port";
import { expect, test } from "vitest";
import { chatReply, fakeOllama } from "../support/fake-ollama.js";
import { newScope, objectsOf, open, openMemory } from "../support/open.js";
import { readingBy, ScriptedModel, scripted, WordEmbeddings } from "../support/scripted.js";
import { outcomesOf, range } from "./support/results.js";

const text = "Ketil manages Sabeth.";
const script = { [text]: "Sabeth | reports to | Ketil" };
const [claim] = readingBy(script)(`Note:\n1. ${text}`).claims;

test("a model that returns the schema itself is tried twice, and the note is kept", async () => {
  const model = new ScriptedModel(() => ({ type: "object", properties: { claims: { type: "array" } } }));
  const memory = await openMemory({ model });
  const receipt = await memory.remember({ text });
  expect(receipt).toMatchObject({ state: "failed", claims: [], error: { code: "model_output" } });
  expect(model.prompts).toHaveLength(2);
  expect((await memory.status()).failures).toMatchObject([
    { noteId: receipt.noteId, text, error: receipt.error?.message },
  ]);
});

test.each([
  { fault: "prose", model: "chatty", route: "chat", reply: chatReply("Ketil is the manager.") },
  { fault: "cut-off JSON", model: "terse", route: "chat", reply: chatReply('{"claims":[{"sentence":1,', "length") },
  {
    fault: "prose",
    model: "factline-reader-chatty",
    route: "generate",
    reply: { response: "Ketil is the manager.", done: true, done_reason: "stop" },
  },
])("$fault from $model fails the note and the probe, and a retry yields the fact", async ({ model, route, reply }) => {
  const ollama = await fakeOllama(script);
  ollama.intercept = (asked) => (asked === route ? reply : undefined);
  const factline = await open({ model, ollamaUrl: ollama.url });
  const memory = factline.scope(newScope());
  expect(await memory.remember({ text, noteId: "one" })).toMatchObject({
    state: "failed",
    error: { code: "model_output", message: expect.stringContaining(`"${model}"`) },
  });
  expect((await memory.status()).notes).toEqual({ read: 0, pending: 0, failed: 1 });
  expect(await factline.probe({ scope: newScope() })).toContainEqual(
    expect.objectContaining({ name: "reading", ok: false }),
  );

  ollama.intercept = () => undefined;
  expect((await memory.remember({ text, noteId: "one" })).state).toBe("read");
  expect(objectsOf(await memory.current())).toEqual(["Ketil"]);
  expect((await memory.status()).notes).toEqual({ read: 1, pending: 0, failed: 0 });
});

test("with Ollama stopped a note is kept as failed, and typed writes supersede as usual", async () => {
  const ollamaUrl = `http://127.0.0.1:${await getPort()}`;
  const memory = await openMemory({ model: "capable", embeddings: "words", ollamaUrl });
  expect(await memory.remember({ text })).toMatchObject({
    state: "failed",
    error: { code: "model_unavailable", message: expect.stringContaining("factline up") },
  });
  await memory.assert({ subject: "Lunet", predicate: "works_at", object: "Farrowgate" });
  await memory.assert({ subject: "Lunet", predicate: "works_at", object: "Pennock" });
  expect(objectsOf(await memory.current())).toEqual(["Pennock"]);
  expect(await memory.status()).toMatchObject({ notes: { failed: 1 }, awaitingEmbedding: 1 });
});

test("an unknown predicate is rejected, and the claim beside it is kept", async () => {
  const model = new ScriptedModel(() => ({ claims: [claim, { ...claim, predicate: "ADORES" }] }));
  const memory = await openMemory({ model });
  expect((await memory.remember({ text })).claims).toMatchObject([
    { outcome: "accepted" },
    { outcome: "rejected", claimId: null, reason: expect.stringContaining("ADORES") },
  ]);
  expect(objectsOf(await memory.current())).toEqual(["Ketil"]);
});

test("an organisation does not work at a person", async () => {
  const kinds = { subject: "Eskil", subjectKind: "Organization", object: "Marit", objectKind: "Person" };
  const memory = await openMemory({
    model: new ScriptedModel(() => ({ claims: [{ ...claim, ...kinds, predicate: "works_at" }] })),
  });
  expect((await memory.remember({ text: "Marit works at Eskil." })).claims).toMatchObject([
    { outcome: "rejected", reason: expect.stringContaining("needs a person") },
  ]);
  expect((await memory.history()).facts).toEqual([]);
});

test("a model object with no structured output is refused at once", async () => {
  const model = Object.assign(scripted(), { bindTools: undefined });
  await expect(open({ model })).rejects.toMatchObject({
    code: "invalid_input",
    message: expect.stringMatching(/structured output/),
  });
});

test("facts do not wait for an embedder that fails, and `work` embeds the note later", async () => {
  const note = "Oriel lives in Karn, works at Pell and owns Skerry.";
  const model = scripted({ [note]: "Oriel | located in | Karn ; Oriel | works at | Pell ; Oriel | owns | Skerry" });
  const embeddings = Object.assign(new WordEmbeddings(), { embedDocuments: () => Promise.reject(new Error("down")) });
  const memory = await openMemory({ model, embeddings });
  expect(await memory.remember({ text: note })).toMatchObject({
    state: "read",
    warnings: [expect.stringContaining("awaits its embedding")],
  });
  expect(objectsOf(await memory.current({ subject: "Oriel" })).sort()).toEqual(["Karn", "Pell", "Skerry"]);
  expect((await memory.status()).awaitingEmbedding).toBe(1);

  expect(await (await open()).work({ scope: memory.scope })).toMatchObject({ embedded: 1, warnings: [] });
  expect((await memory.status()).awaitingEmbedding).toBe(0);
});

test("a note with five facts costs one call, and the prompt does not grow with what replaces nothing", async () => {
  const note = "Ansa works at Brill, lives in Corve, owns Dart, likes Elm and reports to Finn.";
  const lines = ["works at | Brill", "located in | Corve", "owns | Dart", "likes | Elm", "reports to | Finn"];
  const model = scripted({ [note]: lines.map((line) => `Ansa | ${line}`).join(" ; ") });
  const memory = await openMemory({ model });
  expect(outcomesOf(await memory.remember({ text: note }))).toEqual(Array(5).fill("accepted"));
  await memory.assert(range(200).map((n) => ({ subject: "Ansa", predicate: "owns", object: `thing ${n}` })));
  expect(outcomesOf(await memory.remember({ text: note }))).toEqual(Array(5).fill("corroborated"));
  expect(model.prompts).toHaveLength(2);
  expect(model.prompts[1]).not.toContain("thing");
});

test("a signal stops a model that hangs, and leaves the note for `work`", async () => {
  const stop = new AbortController();
  const ollama = await fakeOllama(script);
  ollama.intercept = () => new Promise(() => stop.abort());
  const factline = await open({ model: "capable", ollamaUrl: ollama.url });
  const memory = factline.scope(newScope());
  await expect(memory.remember({ text, signal: stop.signal })).rejects.toMatchObject({ code: "aborted" });

  ollama.intercept = () => undefined;
  expect(await factline.work({ scope: memory.scope })).toMatchObject({ read: 1 });
  expect(objectsOf(await memory.current())).toEqual(["Ketil"]);
});

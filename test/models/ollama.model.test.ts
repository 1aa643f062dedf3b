import { ChatOllama } from "@langchain/ollama";
import { Ollama } from "ollama";
import { afterAll, beforeAll, expect, test } from "vitest";
import { z } from "zod";
import { contextOf } from "../../src/local/context.js";
import { build } from "../../src/local/models/ensure-model.js";
import { ModelStore } from "../../src/local/models/model-store.js";
import { chatModel } from "../../src/local/models/recipes.js";
import { ensureOllama } from "../../src/local/ollama.js";
import { Chat } from "../../src/models/chat.js";
import { newScope, open } from "../support/open.js";
import { announce, discard, environmentOf } from "../support/servers.js";

const name = "factline-test-135m";
const env = environmentOf(`run-${process.pid}-ollama`);
let baseUrl: string;

beforeAll(async () => {
  const context = contextOf({ env, isolated: true, onProgress: announce });
  baseUrl = await ensureOllama(context);
  const store = new ModelStore(context, baseUrl);
  const recipe = chatModel("HuggingFaceTB/SmolLM2-135M-Instruct");
  const parameters = { ...recipe.definition.parameters, num_thread: 1 };
  if (!(await store.has(name)))
    await build(context, store, name, { ...recipe, definition: { ...recipe.definition, parameters } });
  await store.load(name);
}, 600_000);
afterAll(() => discard(env));

test("a real Ollama holds a model to the schema, and keeps it loaded as an agent left it", async () => {
  await new ChatOllama({ baseUrl, model: name, numCtx: 2048, numPredict: 1 }).invoke("Hello");
  const schema = z.strictObject({ city: z.enum(["Lisbon", "Oslo"]) });
  const messages = [{ role: "user", content: "Dana lives in Oslo. Which city does Dana live in?" }];

  const { reply, usage } = await new Chat({ name, baseUrl }).structured(messages, schema, schema);
  expect(reply).toEqual({ city: "Oslo" });
  expect(usage.calls).toBe(1);
  expect((await new Ollama({ host: baseUrl }).ps()).models).toMatchObject([{ context_length: 2048 }]);
});

test("a prompt that is too long for the loaded model is read whole", async () => {
  await new ChatOllama({ baseUrl, model: name, numCtx: 128, numPredict: 1 }).invoke("Hello");
  const schema = z.strictObject({ isLong: z.boolean() });
  const messages = [{ role: "user", content: "word ".repeat(200) }];
  expect((await new Chat({ name, baseUrl }).structured(messages, schema, schema)).usage.inputTokens).toBeGreaterThan(
    200,
  );
});

test("a model in a real Ollama answers from a note", async () => {
  const memory = (await open({ answerModel: name, ollamaUrl: baseUrl })).scope(newScope());
  await memory.remember({ text: "The spare key is under the blue flowerpot." });
  expect(await memory.ask("Where is the spare key?")).toMatchObject({
    method: "model",
    model: name,
    answer: expect.stringContaining("flowerpot"),
  });
});

import { OllamaEmbeddings } from "@langchain/ollama";
import { expect, test } from "vitest";
import { z } from "zod";
import { Chat } from "../../src/models/chat.js";
import { langChainEmbedder, ollamaEmbedder } from "../../src/models/embedder.js";
import { chatReply, fakeOllama } from "../support/fake-ollama.js";

const MESSAGES = [{ role: "user", content: "Edda lives in Vell." }];
const schema = z.object({ home: z.string() });
const RIGHT = chatReply('{"home":"Vell"}');

async function read(loaded: number | undefined, replyTo: (body) => object = () => RIGHT) {
  const ollama = await fakeOllama();
  const models = loaded ? [{ model: "capable:latest", context_length: loaded }] : [];
  ollama.intercept = (route, body) => (route === "ps" ? { models } : replyTo(body));
  const { reply } = await new Chat({ name: "capable", baseUrl: ollama.url }).structured(MESSAGES, schema, schema);
  expect(reply).toEqual({ home: "Vell" });
  return ollama.requests.filter(({ route }) => route === "chat").map(({ body }) => body);
}

const sizesIn = (calls) => calls.map(({ options }) => options.num_ctx);

test.each([undefined, 4096, 32768])("a model loaded with a context of %s is not made to load again", async (size) => {
  const calls = await read(size);
  expect(sizesIn(calls)).toEqual([size]);
  expect(calls).toMatchObject([{ truncate: false, format: { additionalProperties: false, required: ["home"] } }]);
});

test.each([
  ["prompt", { error: "the input length exceeds the context length" }],
  ["reply", { ...chatReply('{"home":"Karn"}'), prompt_eval_count: 4000, eval_count: 200 }],
])("a %s that does not fit is asked for again with a larger context", async (_, overflow) => {
  const calls = await read(4096, ({ options }) => (options.num_ctx > 4096 ? RIGHT : overflow));
  expect(sizesIn(calls)).toEqual([4096, 8192]);
});

test("a thinking model that drops the schema when told not to think is then allowed to", async () => {
  const calls = await read(4096, ({ think }) => (think === false ? chatReply("She lives in Vell.") : RIGHT));
  expect(calls.map(({ think }) => think)).toEqual([false, undefined]);
});

test.each([
  ["nomic-embed-text:v1.5", "search_document: ", "search_query: "],
  ["jeffh/intfloat-multilingual-e5-large", "passage: ", "query: "],
  ["mxbai-embed-large", "", "Represent this sentence for searching relevant passages: "],
  ["all-minilm", "", ""],
])("%s gets its prefixes, by name and as OllamaEmbeddings", async (model, document, query) => {
  const { url: baseUrl, requests } = await fakeOllama();
  const asObject = langChainEmbedder(new OllamaEmbeddings({ model, baseUrl }));
  for (const embedder of [ollamaEmbedder({ name: model, baseUrl }), asObject]) {
    await embedder.embed(["A note"]);
    await embedder.embedQuery("A question");
    expect(requests.splice(0).flatMap(({ body }) => body.input)).toEqual([`${document}A note`, `${query}A question`]);
    expect(embedder.name === model).toBe(document === "");
  }
});

import { generateText, simulateReadableStream, stepCountIs, streamText, wrapLanguageModel } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { expect, test } from "vitest";
import { memoryMiddleware, memoryTools } from "../../src/ai-sdk/index.js";
import { newScope, objectsOf, open } from "../support/open.js";
import { scripted } from "../support/scripted.js";

const script = { "I live in Marrow.": "I | located in | Marrow", "I moved to Vell.": "I | located in | Vell" };
const ending = (unified: string) => ({
  finishReason: { unified, raw: unified },
  usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
});
const said = (text: string) => ({ content: [{ type: "text", text }], warnings: [], ...ending("stop") });

async function modelWith(replies) {
  const factline = await open({ model: scripted(script) });
  const [mock, middleware] = [new MockLanguageModelV3(replies), memoryMiddleware(factline)];
  const memory = factline.scope(newScope());
  const user = { scope: memory.scope, speaker: "Edda" };
  const call = { model: wrapLanguageModel({ model: mock, middleware }), providerOptions: { factline: user } };
  const texts = async () => (await memory.notes()).notes.map(({ text }) => text).reverse();
  return { call, factline, memory, middleware, mock, texts, user };
}

test("a turn is stored and read, and a streamed one gets the profile first and the notes last", async () => {
  const chunks = [
    { type: "text-start", id: "1" },
    ...["In ", "Vell."].map((delta) => ({ type: "text-delta", id: "1", delta })),
    { type: "text-end", id: "1" },
    { type: "finish", ...ending("stop") },
  ];
  const doStream = async () => ({ stream: simulateReadableStream({ chunks }) });
  const { call, middleware, mock, texts } = await modelWith({ doGenerate: async () => said("Noted."), doStream });
  for (const prompt of Object.keys(script)) await generateText({ ...call, prompt }).then(middleware.settled);
  expect(await streamText({ ...call, system: "Be brief.", prompt: "Which town is Vell near?" }).text).toBe("In Vell.");
  await middleware.settled();

  const [{ prompt, providerOptions }] = mock.doStreamCalls;
  expect(prompt).toMatchObject([
    { role: "system", content: "Be brief." },
    { role: "system", content: expect.stringContaining("Edda located in Vell") },
    {
      role: "user",
      content: [{ text: expect.stringContaining("I moved to Vell.") }, { text: "Which town is Vell near?" }],
    },
  ]);
  expect(JSON.stringify(prompt)).not.toContain("Marrow");
  expect(providerOptions).toEqual({});
  expect((await texts()).slice(2)).toEqual(["I moved to Vell.", "Noted.", "Which town is Vell near?", "In Vell."]);
});

test("a turn with tool steps is stored once, and the tools answer in text", async () => {
  const input = JSON.stringify({ text: "I live in Marrow.", claims: null });
  const content = [{ type: "tool-call", toolCallId: "1", toolName: "memory_remember", input }];
  const doGenerate = async ({ prompt }) =>
    prompt.at(-1).role === "user" ? { content, warnings: [], ...ending("tool-calls") } : said("Done.");
  const { call, factline, memory, middleware, texts, user } = await modelWith({ doGenerate });
  const tools = memoryTools(factline, user);
  const { steps } = await generateText({ ...call, tools, stopWhen: stepCountIs(3), prompt: "Keep my town." });
  await middleware.settled();

  expect(steps[0].toolResults[0].output).toContain("accepted: Edda located_in Marrow");
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["Marrow"]);
  expect(await texts()).toEqual(["Keep my town.", "I live in Marrow.", "Done."]);
  await expect(generateText({ model: call.model, prompt: "Hi." })).rejects.toThrow(/scope: is missing/);
});

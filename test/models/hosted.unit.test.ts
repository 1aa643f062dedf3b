import { json } from "node:stream/consumers";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ChatOllama } from "@langchain/ollama";
import { ChatOpenAI } from "@langchain/openai";
import { initChatModel } from "langchain";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { Chat } from "../../src/models/chat.js";
import { serve } from "../local/stand-ins.js";
import { ScriptedModel } from "../support/scripted.js";

const MESSAGES = [{ role: "user", content: "Edda lives in Vell." }];
const claim = z.object({ slot: z.enum(["home", ""]), object: z.string().nullable(), kind: z.literal("fact") });
const schema = z.object({ claims: z.array(claim).max(3) });
const RIGHT = { claims: [{ slot: "home", object: "Vell", kind: "fact" }] };
const apiKey = "not-a-key";

/** A maker's API on loopback. A reply that is a number is that status. */
async function standIn(replyTo: (body) => object | number) {
  const bodies = [];
  const url = await serve(async (request, response) => {
    bodies.push(await json(request));
    const reply = replyTo(bodies.at(-1));
    const [status, body] = typeof reply === "number" ? [reply, { error: { message: "refused" } }] : [200, reply];
    response.writeHead(status, { "content-type": "application/json" }).end(`${JSON.stringify(body)}\n`);
  });
  return { url, bodies };
}

const closed = { additionalProperties: false, required: ["slot", "object", "kind"] };
const closedSchema = { additionalProperties: false, properties: { claims: { items: closed } } };

const openAi = {
  client: (baseURL: string) => new ChatOpenAI({ model: "gpt-4o", apiKey, configuration: { baseURL } }),
  reply: (content: string, isCut = false) => ({
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: isCut ? "length" : "stop" }],
    usage: { prompt_tokens: 7, completion_tokens: 5, total_tokens: 12 },
  }),
  held: { response_format: { json_schema: { strict: true, schema: closedSchema } } },
  cap: { max_tokens: 60 },
};

const PROVIDERS = {
  OpenAI: openAi,
  "OpenAI by initChatModel": {
    ...openAi,
    client: (baseURL: string) => initChatModel("openai:gpt-4o", { apiKey, configuration: { baseURL } }),
  },
  "OpenAI's Responses API": {
    client: (baseURL: string) =>
      new ChatOpenAI({ model: "gpt-5", useResponsesApi: true, apiKey, configuration: { baseURL } }),
    reply: (text: string, isCut = false) => ({
      id: "1",
      object: "response",
      status: isCut ? "incomplete" : "completed",
      output: [
        { type: "message", id: "1", role: "assistant", content: [{ type: "output_text", text, annotations: [] }] },
      ],
      usage: { input_tokens: 7, output_tokens: 5, total_tokens: 12 },
    }),
    held: { text: { format: { strict: true, schema: closedSchema } } },
    cap: { max_output_tokens: 60 + 4096 },
  },
  "Claude, thinking": {
    client: (anthropicApiUrl: string) =>
      new ChatAnthropic({
        model: "claude-sonnet-4-5",
        apiKey,
        anthropicApiUrl,
        maxTokens: 8000,
        thinking: { type: "enabled", budget_tokens: 1024 },
      }),
    reply: (text: string, isCut = false) => ({
      id: "1",
      type: "message",
      role: "assistant",
      content: [
        { type: "thinking", thinking: "Let me see.", signature: "" },
        { type: "text", text },
      ],
      stop_reason: isCut ? "max_tokens" : "end_turn",
      usage: { input_tokens: 7, output_tokens: 5 },
    }),
    held: { output_config: { format: { type: "json_schema", schema: closedSchema } } },
    cap: { max_tokens: 60 + 1024 },
  },
  Gemini: {
    client: (baseUrl: string) => new ChatGoogleGenerativeAI({ model: "gemini-2.5-flash", apiKey, baseUrl }),
    reply: (text: string, isCut = false) => ({
      candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: isCut ? "MAX_TOKENS" : "STOP" }],
      usageMetadata: { promptTokenCount: 7, candidatesTokenCount: 5, totalTokenCount: 12 },
    }),
    held: {
      generationConfig: {
        responseSchema: {
          properties: {
            claims: {
              items: {
                propertyOrdering: ["slot", "object", "kind"],
                properties: {
                  slot: expect.not.objectContaining({ enum: expect.anything() }),
                  object: { type: "string", nullable: true },
                  kind: { enum: ["fact"] },
                },
              },
            },
          },
        },
      },
    },
    cap: { generationConfig: { maxOutputTokens: 60 + 4096 } },
  },
  Ollama: {
    client: (baseUrl: string) => new ChatOllama({ model: "capable", baseUrl }),
    reply: (content: string, isCut = false) => ({
      message: { role: "assistant", content },
      done: true,
      done_reason: isCut ? "length" : "stop",
      prompt_eval_count: 7,
      eval_count: 5,
    }),
    held: { format: closedSchema },
    cap: { options: { num_predict: 60 + 4096 } },
  },
};

describe.each(Object.entries(PROVIDERS))("%s", (_, { client, reply, held, cap }) => {
  async function given(text: string, isCut = false) {
    const { url, bodies } = await standIn(() => reply(text, isCut));
    const model = await client(url);
    return { model, chat: new Chat(model), bodies };
  }

  test("is held to the schema, in the form that its API enforces", async () => {
    const { chat, bodies } = await given(JSON.stringify(RIGHT));
    expect(await chat.structured(MESSAGES, schema, schema)).toEqual({
      reply: RIGHT,
      usage: { calls: 1, inputTokens: 7, outputTokens: 5 },
    });
    expect(bodies).toMatchObject([held]);
  });

  test("a reply that is cut short is an error, and is not paid for twice", async () => {
    const { chat, bodies } = await given(JSON.stringify(RIGHT).slice(0, -2), true);
    await expect(chat.structured(MESSAGES, schema, schema)).rejects.toMatchObject({
      code: "model_output",
      message: expect.stringContaining("cut its JSON short"),
    });
    expect(bodies).toHaveLength(1);
  });

  test("a free answer is capped, with room to think, and the user's own calls are not", async () => {
    const { chat, model, bodies } = await given("Vell");
    expect(await chat.text(MESSAGES, 60)).toBe("Vell");
    await model.invoke(MESSAGES);
    expect(bodies[0]).toMatchObject(cap);
    expect(bodies[1]).not.toMatchObject(cap);
  });
});

test("a server with OpenAI's API that refuses `strict` is asked without it", async () => {
  const { url } = await standIn(({ response_format }) =>
    response_format.json_schema.strict ? 400 : openAi.reply(JSON.stringify(RIGHT)),
  );
  expect((await new Chat(openAi.client(url)).structured(MESSAGES, schema, schema)).reply).toEqual(RIGHT);
});

test("a hosted model that is overloaded is asked again", async () => {
  const { url, bodies } = await standIn(() => (bodies.length === 1 ? 503 : openAi.reply(JSON.stringify(RIGHT))));
  expect((await new Chat(openAi.client(url)).structured(MESSAGES, schema, schema)).reply).toEqual(RIGHT);
  expect(bodies).toMatchObject([openAi.held, openAi.held]);
});

test("models from initChatModel have their own names", async () => {
  const names = ["gpt-4o", "gpt-4o-mini"];
  const models = await Promise.all(names.map((name) => initChatModel(`openai:${name}`, { apiKey })));
  expect(models.map((model) => new Chat(model).name)).toEqual(names);
});

test("an agent that streams its messages does not stream factline's", async () => {
  const chat = new Chat(new ScriptedModel(() => JSON.stringify(RIGHT)));
  const agent = new StateGraph(MessagesAnnotation)
    .addNode("turn", async () => {
      await chat.structured(MESSAGES, schema, schema);
      await chat.text(MESSAGES, 60);
      return { messages: [await new ScriptedModel(() => "Noted.").invoke(MESSAGES)] };
    })
    .addEdge(START, "turn")
    .addEdge("turn", END)
    .compile();
  const streamed = [];
  for await (const [{ text }] of await agent.stream({ messages: [] }, { streamMode: "messages" })) streamed.push(text);
  expect(streamed).toEqual(["Noted."]);
});

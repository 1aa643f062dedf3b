import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage, BaseMessageLike } from "@langchain/core/messages";
import type { z } from "zod";
import { FactlineError, messageOf } from "../errors.js";
import { totalUsage, type Usage } from "../reader/reading.js";
import { badOutput, callModel, type OllamaModel } from "./ollama.js";
import { chatWithOllama } from "./ollama-chat.js";
import { capped, clientOf, enforcing, isCutShort, jsonSchemaFor, nameOf } from "./providers.js";

/** On Ollama 0.24 `think: false` makes some thinking models ignore the schema, so the second attempt lets them think. */
const ATTEMPTS = [{ numPredict: 2048, think: false }, { numPredict: 4096 }];

/** Keeps factline's own calls out of what an agent streams to its user. */
const TAGS = ["nostream", "langsmith:nostream"];

/** A chat model: an Ollama model by name, or any LangChain one. */
export class Chat {
  readonly name: string;

  constructor(private readonly model: OllamaModel | BaseChatModel) {
    this.name = "invoke" in model ? nameOf(model) : model.name;
  }

  async text(messages: BaseMessageLike[], maxTokens: number, signal?: AbortSignal): Promise<string> {
    const reply = await this.#call({ numPredict: maxTokens, think: false }, signal, (client, signal) =>
      capped(client, maxTokens).invoke(messages, { signal, tags: TAGS }),
    );
    return reply.text;
  }

  /** Holds the model to `schema`, and still checks the reply against `accept`, since a model can slip its grammar. */
  async structured<Reply>(
    messages: BaseMessageLike[],
    schema: z.ZodType,
    accept: z.ZodType<Reply>,
    signal?: AbortSignal,
  ): Promise<{ reply: Reply; usage: Usage }> {
    const usages: Usage[] = [];
    let fault: unknown;
    for (const options of ATTEMPTS) {
      const raw = await this.#call(options, signal, (client, signal) => this.#held(client, messages, schema, signal));
      usages.push({
        calls: 1,
        inputTokens: raw.usage_metadata?.input_tokens ?? 0,
        outputTokens: raw.usage_metadata?.output_tokens ?? 0,
      });
      if (isCutShort(raw)) throw badOutput(this.name, "cut its JSON short", raw.text);
      try {
        return { reply: this.#parse(raw, accept), usage: totalUsage(usages) };
      } catch (error) {
        fault = error;
      }
    }
    throw fault;
  }

  /** The parsed result is not used: LangChain's parser mends cut-off JSON, which would hide a lost claim. */
  async #held(
    client: BaseChatModel,
    messages: BaseMessageLike[],
    schema: z.ZodType,
    signal: AbortSignal,
  ): Promise<AIMessage> {
    const ask = async (way?: object, retrying?: { maxRetries: number }): Promise<AIMessage> => {
      const options = { ...way, name: "reply", includeRaw: true } as const;
      const runnable = client.withStructuredOutput(jsonSchemaFor(client, schema), options);
      return (await runnable.invoke(messages, { ...retrying, signal, tags: TAGS })).raw as AIMessage;
    };
    const way = enforcing(client);
    if (!way) return ask();
    // OpenAI's client throws on a reply that is cut short, which LangChain would pay for six more times.
    return ask(way, { maxRetries: 0 }).catch((error) => {
      if (/length limit was reached/.test(messageOf(error))) throw badOutput(this.name, "cut its JSON short", "");
      // An older model, or another maker's server with the same API, refuses to be held so.
      return ask(error?.status === 400 ? undefined : way);
    });
  }

  #parse<Reply>(raw: AIMessage, accept: z.ZodType<Reply>): Reply {
    let json: unknown;
    try {
      json = raw.tool_calls?.[0]?.args ?? JSON.parse(raw.text.replace(/^\s*```(json)?|```\s*$/g, ""));
    } catch {
      throw badOutput(
        this.name,
        raw.text.trimStart().startsWith("{") ? "cut its JSON short" : "did not answer in JSON",
        raw.text,
      );
    }
    const parsed = accept.safeParse(json);
    if (!parsed.success) throw badOutput(this.name, "did not keep to the schema", JSON.stringify(json));
    return parsed.data;
  }

  #call(
    ollamaOptions: { numPredict: number; think?: boolean },
    signal: AbortSignal | undefined,
    call: (client: BaseChatModel, signal: AbortSignal) => Promise<AIMessage>,
  ): Promise<AIMessage> {
    const { model, name } = this;
    return "invoke" in model
      ? callModel({ name }, signal, async (signal) => call(await clientOf(model), signal))
      : callModel(model, signal, (signal) =>
          chatWithOllama(model, ollamaOptions, signal, (client) => call(client, signal)),
        );
  }
}

export function assertCanRead(model: BaseChatModel): void {
  try {
    model.withStructuredOutput({ type: "object" }, enforcing(model));
  } catch (cause) {
    const message = `model: "${nameOf(model)}" has no structured output. Give a LangChain chat model that has, or the name of an Ollama model.`;
    throw new FactlineError("invalid_input", message, { cause });
  }
}

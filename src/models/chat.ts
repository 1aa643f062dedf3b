import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage, BaseMessageLike } from "@langchain/core/messages";
import { ChatOllama } from "@langchain/ollama";
import { z } from "zod";
import { FactlineError } from "../errors.js";
import { totalUsage, type Usage } from "../reader/reading.js";
import { badOutput, callModel, type OllamaModel, strictFetch } from "./ollama.js";

const ATTEMPTS = 2;
const OLLAMA_OPTIONS = { temperature: 0, repeatPenalty: 1, numCtx: 8192, numPredict: 2048, think: false };

/** A chat model: an Ollama model by name, or any LangChain one. */
export class Chat {
  readonly name: string;
  readonly #baseUrl: string | undefined;

  constructor(private readonly model: OllamaModel | BaseChatModel) {
    this.#baseUrl = "invoke" in model ? undefined : model.baseUrl;
    this.name = "invoke" in model ? nameOf(model) : model.name;
  }

  async text(messages: BaseMessageLike[], maxTokens: number, signal?: AbortSignal): Promise<string> {
    return (await this.#call(signal, (model, signal) => model.invoke(messages, { signal }), maxTokens)).text;
  }

  /** Holds the model to `schema`, and still checks the reply against `accept`, since a model can slip its grammar. */
  async structured<Reply>(
    messages: BaseMessageLike[],
    schema: z.ZodType,
    accept: z.ZodType<Reply>,
    signal?: AbortSignal,
  ): Promise<{ reply: Reply; usage: Usage }> {
    const usages: Usage[] = [];
    for (let attempt = 1; ; attempt++) {
      const raw = await this.#call(signal, async (model, signal) => {
        // The parsed result is not used: LangChain's parser mends cut-off JSON, which would hide a lost claim.
        const runnable = model.withStructuredOutput(z.toJSONSchema(schema), { name: "reply", includeRaw: true });
        return (await runnable.invoke(messages, { signal })).raw as AIMessage;
      });
      usages.push({
        calls: 1,
        inputTokens: raw.usage_metadata?.input_tokens ?? 0,
        outputTokens: raw.usage_metadata?.output_tokens ?? 0,
      });
      try {
        return { reply: this.#parse(raw, accept), usage: totalUsage(usages) };
      } catch (error) {
        if (attempt === ATTEMPTS || raw.response_metadata.done_reason === "length") throw error;
      }
    }
  }

  #parse<Reply>(raw: AIMessage, accept: z.ZodType<Reply>): Reply {
    let json: unknown;
    try {
      json = raw.tool_calls?.[0]?.args ?? JSON.parse(raw.text);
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

  #call<Result>(
    signal: AbortSignal | undefined,
    call: (model: BaseChatModel, signal: AbortSignal) => Promise<Result>,
    numPredict = OLLAMA_OPTIONS.numPredict,
  ): Promise<Result> {
    const { model } = this;
    return callModel({ name: this.name, baseUrl: this.#baseUrl }, signal, (signal) => {
      if ("invoke" in model) return call(model, signal);
      const fields = {
        ...OLLAMA_OPTIONS,
        numPredict,
        model: model.name,
        baseUrl: model.baseUrl,
        fetch: strictFetch(signal),
      };
      return call(new ChatOllama(fields), signal);
    });
  }
}

function nameOf(model: BaseChatModel): string {
  return "model" in model && typeof model.model === "string" ? model.model : model.getName();
}

export function assertCanRead(model: BaseChatModel): void {
  try {
    model.withStructuredOutput({ type: "object" });
  } catch (cause) {
    const message = `model: "${nameOf(model)}" has no structured output. Give a LangChain chat model that has, or the name of an Ollama model.`;
    throw new FactlineError("invalid_input", message, { cause });
  }
}

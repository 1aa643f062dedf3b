import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage } from "@langchain/core/messages";
import { match, P } from "ts-pattern";
import { z } from "zod";

/** Hosted models count their thinking against the cap, and would have nothing left to answer with. */
const THINKING_TOKENS = 4096;

/** What `initChatModel` returns: a stand-in that makes the provider's client when it is first used. */
interface Configurable {
  _defaultConfig?: { model?: unknown };
  _getModelInstance?(): Promise<BaseChatModel>;
}

export function nameOf(model: BaseChatModel): string {
  const name = "model" in model ? model.model : (model as Configurable)._defaultConfig?.model;
  return typeof name === "string" ? name : model.getName();
}

export async function clientOf(model: BaseChatModel): Promise<BaseChatModel> {
  return (await (model as Configurable)._getModelInstance?.()) ?? model;
}

/** What makes this provider enforce a schema, where LangChain's default only suggests it. */
export function enforcing(client: BaseChatModel): { strict?: true; method?: "jsonSchema" } | undefined {
  return (
    match(client._llmType())
      .with("openai", "azure_openai", () => ({ strict: true as const }))
      // Its default is a forced tool call, which Claude cannot make while it thinks.
      .with("anthropic", () => ({ method: "jsonSchema" as const }))
      .otherwise(() => undefined)
  );
}

/** A plain copy: with zod's hidden `~standard`, LangChain makes the schema again and loses `additionalProperties`. */
export function jsonSchemaFor(client: BaseChatModel, schema: z.ZodType): Record<string, unknown> {
  if (client._llmType() !== "googlegenerativeai") return { ...z.toJSONSchema(schema) };
  const openApi = z.toJSONSchema(schema, {
    target: "openapi-3.0",
    override: ({ jsonSchema }) => {
      // Gemini refuses an empty string in an enum, and writes keys in the alphabet's order unless it is given one.
      if (jsonSchema.enum?.includes("")) delete jsonSchema.enum;
      if (jsonSchema.properties) jsonSchema.propertyOrdering = Object.keys(jsonSchema.properties);
    },
  });
  return { ...openApi };
}

export function isCutShort({ response_metadata: said, additional_kwargs: more }: AIMessage): boolean {
  const reason = said.done_reason ?? said.finish_reason ?? said.stop_reason ?? said.finishReason ?? more.finishReason;
  return /^(length|max_tokens)$/i.test(String(reason)) || said.status === "incomplete";
}

/** LangChain has no cap for one call, so this is a view of the client with its own field for one set. */
export function capped(client: BaseChatModel, tokens: number): BaseChatModel {
  const budget = match(client as unknown)
    .with({ thinking: { budget_tokens: P.number.select() } }, (budget) => budget)
    .otherwise(() => (client.profile.reasoningOutput === false ? 0 : THINKING_TOKENS));
  const cap = <Target extends object>(target: Target, field: string): Target => {
    const own = Number(Reflect.get(target, field));
    return viewOf(target, { [field]: Math.min(own > 0 ? own : Number.POSITIVE_INFINITY, tokens + budget) });
  };
  return match(client._llmType())
    .with("openai", "azure_openai", () => {
      const apis = ["completions", "responses"].filter((api) => api in client);
      const views = apis.map((api) => [api, cap(Reflect.get(client, api), "maxTokens")]);
      return viewOf(cap(client, "maxTokens"), Object.fromEntries(views));
    })
    .with("anthropic", () => cap(client, "maxTokens"))
    .with("googlegenerativeai", () => cap(client, "maxOutputTokens"))
    .with("ollama", () => cap(client, "numPredict"))
    .otherwise(() => client);
}

function viewOf<Target extends object>(target: Target, fields: object): Target {
  return Object.assign(Object.create(target), fields);
}

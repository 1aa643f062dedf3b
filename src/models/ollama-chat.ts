import type { AIMessage } from "@langchain/core/messages";
import { ChatOllama, type ChatOllamaInput } from "@langchain/ollama";
import { Ollama } from "ollama";
import { messageOf } from "../errors.js";
import { type OllamaModel, strictFetch } from "./ollama.js";

const LARGE_CONTEXT = 8192;

/**
 * Calls the model with the context size that it is loaded with, since any other makes Ollama load it again, and an
 * agent may share it. Only a call that does not fit is made again with more.
 */
export async function chatWithOllama(
  model: OllamaModel,
  options: Pick<ChatOllamaInput, "numPredict" | "think">,
  signal: AbortSignal,
  call: (client: ChatOllama) => Promise<AIMessage>,
): Promise<AIMessage> {
  const fields = { model: model.name, baseUrl: model.baseUrl, fetch: strictFetch(signal), ...options };
  const callWith = (numCtx?: number): Promise<AIMessage> =>
    call(new ChatOllama({ ...fields, temperature: 0, repeatPenalty: 1, numCtx }));

  let size = await loadedContext(model, signal);
  try {
    const reply = await callWith(size);
    size ??= await loadedContext(model, signal);
    // A reply that outgrows the context goes on without the start of its prompt.
    if (size === undefined || (reply.usage_metadata?.total_tokens ?? 0) < size) return reply;
  } catch (error) {
    if (!/context (length|size)/.test(messageOf(error))) throw error;
  }
  return callWith(Math.max(LARGE_CONTEXT, 2 * (size ?? 0)));
}

async function loadedContext({ name, baseUrl }: OllamaModel, signal: AbortSignal): Promise<number | undefined> {
  // A proxy in front of Ollama may pass on only the calls to a model.
  const running = await new Ollama({ host: baseUrl, fetch: strictFetch(signal) }).ps().catch(() => undefined);
  const loaded = running?.models?.find(({ model }) => model === name || model === `${name}:latest`);
  return (loaded as { context_length?: number } | undefined)?.context_length;
}

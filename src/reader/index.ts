import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { TUNED_READER } from "../settings.js";
import type { OllamaModel } from "./ollama.js";
import type { Reader } from "./reading.js";
import { TunedReader } from "./tuned-reader.js";

export type { Acquaintance } from "./acquaintance.js";
export { openingDateOf } from "./dates.js";
export { type Embedder, langChainEmbedder, ollamaEmbedder } from "./embedder.js";
export { interpret } from "./interpret.js";
export * from "./reading.js";
export { episodeTexts, sentencesOf } from "./sentences.js";

/** The model's name picks the reader. LangChain is loaded only if it is needed. */
export async function readerFor(model: OllamaModel | BaseChatModel): Promise<Reader> {
  if (!("invoke" in model) && model.name.startsWith(TUNED_READER)) return new TunedReader(model);
  const [{ assertCanRead, Chat }, { OpenReader }] = await Promise.all([
    import("./chat.js"),
    import("./open-reader.js"),
  ]);
  if ("invoke" in model) assertCanRead(model);
  return new OpenReader(new Chat(model));
}

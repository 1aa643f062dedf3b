import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { OllamaModel } from "../models/ollama.js";
import { EMBEDDED_READER, TUNED_READER } from "../settings.js";
import type { Reader } from "./reading.js";
import { TunedReader } from "./tuned/reader.js";

export { openingDateOf } from "../english/dates.js";
export { episodeTexts, sentencesOf } from "../english/sentences.js";
export { type Embedder, langChainEmbedder, ollamaEmbedder } from "../models/embedder.js";
export { interpret } from "./interpret.js";
export { passagesOf } from "./passage.js";
export * from "./reading.js";

/** The model's name picks the reader. LangChain is loaded only if it is needed. */
export async function readerFor(model: OllamaModel | BaseChatModel): Promise<Reader> {
  if (!("invoke" in model) && model.name === EMBEDDED_READER)
    return new (await import("./encoder/reader.js")).EncoderReader();
  if (!("invoke" in model) && model.name.startsWith(TUNED_READER)) return new TunedReader(model);
  const [{ assertCanRead, Chat }, { PromptedReader }] = await Promise.all([
    import("../models/chat.js"),
    import("./prompted/reader.js"),
  ]);
  if ("invoke" in model) assertCanRead(model);
  return new PromptedReader(new Chat(model));
}

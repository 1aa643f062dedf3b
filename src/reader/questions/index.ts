import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { OllamaModel } from "../../models/ollama.js";
import { EMBEDDED_READER, TUNED_READER } from "../../settings.js";
import type { QuestionReader } from "./query.js";
import { tunedQuestionReader } from "./tuned.js";

/** The model's name picks the reader, as it does for notes. */
export async function questionReaderFor(model: OllamaModel | BaseChatModel): Promise<QuestionReader> {
  if (!("invoke" in model) && model.name === EMBEDDED_READER)
    return (await import("./encoder.js")).encoderQuestionReader;
  if (!("invoke" in model) && model.name.startsWith(TUNED_READER)) return tunedQuestionReader(model);
  const [{ Chat }, { promptedQuestionReader }] = await Promise.all([
    import("../../models/chat.js"),
    import("./prompted.js"),
  ]);
  return promptedQuestionReader(new Chat(model));
}

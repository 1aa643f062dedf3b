import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { OllamaModel } from "../../models/ollama.js";
import { TUNED_READER } from "../../settings.js";
import type { QuestionReader } from "./query.js";
import { TunedQuestionReader } from "./tuned.js";

/** The model's name picks the reader, as it does for notes. */
export async function questionReaderFor(model: OllamaModel | BaseChatModel): Promise<QuestionReader> {
  if (!("invoke" in model) && model.name.startsWith(TUNED_READER)) return new TunedQuestionReader(model);
  const [{ Chat }, { OpenQuestionReader }] = await Promise.all([
    import("../../models/chat.js"),
    import("./prompted.js"),
  ]);
  return new OpenQuestionReader(new Chat(model));
}

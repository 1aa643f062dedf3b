import type { OllamaModel } from "../../models/ollama.js";
import { promptTuned } from "../tuned/model.js";
import type { QuestionReader } from "./query.js";
import { parseQueryLine, QUERY_PATTERN } from "./query-lines.js";

/** Under this probability, a query says more about the grammar than about the question. */
const UNLIKELY = 0.1;

export function tunedQuestionReader(model: OllamaModel): QuestionReader {
  return {
    async read(question, signal) {
      const reply = await promptTuned(model, `? ${question}`.replace(/\s+/g, " ").trim(), QUERY_PATTERN, signal);
      // A topic has many right spellings, so doubt about the last one is not doubt about the query.
      const end = reply.text.replace(/ # [^|;]*$/, "").length;
      return reply.cutShort || reply.probabilityOf(-1, end) < UNLIKELY ? {} : { query: parseQueryLine(reply.text) };
    },
  };
}

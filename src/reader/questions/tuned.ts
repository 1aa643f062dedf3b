import type { OllamaModel } from "../../models/ollama.js";
import { promptTuned } from "../tuned/model.js";
import type { Choices, QueryReading, QuestionReader } from "./query.js";
import { parseQueryLine, queryPattern } from "./query-lines.js";

export class TunedQuestionReader implements QuestionReader {
  readonly name: string;

  constructor(private readonly model: OllamaModel) {
    this.name = model.name;
  }

  async read(question: string, choices: Choices, signal?: AbortSignal): Promise<QueryReading | undefined> {
    const input = `? ${question}`.replace(/\s+/g, " ").trim();
    const reply = await promptTuned(this.model, input, queryPattern(choices), signal);
    const query = reply.cutShort ? undefined : parseQueryLine(reply.text);
    // A topic has many right spellings, so doubt about the last one is not doubt about the query.
    const end = reply.text.replace(/ # [^|;]*$/, "").length;
    return query && { ...query, certainty: reply.probabilityOf(-1, end) };
  }
}

import { Document } from "@langchain/core/documents";
import { BaseRetriever, type BaseRetrieverInput } from "@langchain/core/retrievers";
import type { Memory, RecalledEpisode, RecalledFact, RecallOptions } from "../index.js";
import { recalledFactText } from "../verbs/text.js";

export interface FactlineRetrieverInput extends BaseRetrieverInput, Omit<RecallOptions, "audit" | "metadata"> {
  /** `factline.scope(id)`. LangChain gives a retriever no run context, so each scope needs its own. */
  memory: Memory;
  /** Recall's `metadata`. LangChain has that name for what it gives its callbacks. */
  filter?: RecallOptions["metadata"];
}

/** Either kind has the `noteId` and `source` to cite. */
export type Citation = ({ kind: "fact" } & RecalledFact) | ({ kind: "note" } & Omit<RecalledEpisode, "text">);

/** `recall` as documents: the facts, best first, and then the notes without their outdated sentences, oldest first. */
export class FactlineRetriever extends BaseRetriever<Citation> {
  lc_namespace = ["factline", "retrievers"];
  readonly #memory: Memory;
  readonly #options: RecallOptions;

  constructor({ memory, callbacks, tags, metadata, verbose, filter, ...options }: FactlineRetrieverInput) {
    super({ callbacks, tags, metadata, verbose });
    this.#memory = memory;
    this.#options = { ...options, metadata: filter };
  }

  override async _getRelevantDocuments(question: string): Promise<Document<Citation>[]> {
    const { facts, episodes } = await this.#memory.recall(question, this.#options);
    return [
      ...facts.map((fact) => documentOf(recalledFactText(fact), { kind: "fact", ...fact })),
      ...episodes.map(({ text, ...note }) => documentOf(text, { kind: "note", ...note })),
    ];
  }
}

function documentOf(pageContent: string, metadata: Citation): Document<Citation> {
  return new Document({ pageContent, metadata });
}

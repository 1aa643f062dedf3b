import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { FactlineError } from "../errors.js";
import type { Chat } from "../models/chat.js";
import type { Reranker } from "../models/embedded/reranker.js";
import type { Embedder } from "../models/embedder.js";
import type { OllamaModel } from "../models/ollama.js";
import type { Reader } from "../reader/index.js";
import type { QuestionReader } from "../reader/questions/query.js";
import { EMBEDDED_EMBEDDINGS, EMBEDDED_RERANKER, NO_MODEL } from "../settings.js";

export interface ModelChoice {
  readonly model: string | BaseChatModel;
  readonly answerModel: string | BaseChatModel;
  readonly embeddings: string | EmbeddingsInterface;
  readonly reranker: string;
  readonly ollamaUrl: string;
}

/** The models. Their code is loaded when one is first used, so typed writes and look-ups never pay for it. */
export class Models {
  constructor(private readonly choice: ModelChoice) {}

  async reader(): Promise<Reader> {
    return (await import("../reader/index.js")).readerFor(this.#locate(this.choice.model));
  }

  async questionReader(): Promise<QuestionReader> {
    return (await import("../reader/questions/index.js")).questionReaderFor(this.#locate(this.choice.model));
  }

  /** Undefined where there is none, and the notes are quoted instead. */
  async answerer(): Promise<Chat | undefined> {
    if (this.choice.answerModel === NO_MODEL) return undefined;
    return new (await import("../models/chat.js")).Chat(this.#locate(this.choice.answerModel));
  }

  async embedder(): Promise<Embedder> {
    const { embeddings, ollamaUrl } = this.choice;
    if (embeddings === EMBEDDED_EMBEDDINGS) return (await import("../models/embedded/embedder.js")).embeddedEmbedder;
    const { langChainEmbedder, ollamaEmbedder } = await import("../models/embedder.js");
    return typeof embeddings === "string"
      ? ollamaEmbedder({ name: embeddings, baseUrl: ollamaUrl })
      : langChainEmbedder(embeddings);
  }

  get reranks(): boolean {
    return this.choice.reranker !== NO_MODEL;
  }

  /** Rejects at once with `model_unavailable` if it is turned off or its weights are missing. */
  async reranker(): Promise<Reranker> {
    if (this.choice.reranker !== EMBEDDED_RERANKER) {
      const message = `The reranker is "${this.choice.reranker}". To use one, set it to "${EMBEDDED_RERANKER}".`;
      throw new FactlineError("model_unavailable", message);
    }
    return (await import("../models/embedded/reranker.js")).loadReranker();
  }

  #locate(model: string | BaseChatModel): OllamaModel | BaseChatModel {
    return typeof model === "string" ? { name: model, baseUrl: this.choice.ollamaUrl } : model;
  }
}

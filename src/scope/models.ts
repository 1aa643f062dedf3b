import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { Chat } from "../models/chat.js";
import type { OllamaModel } from "../models/ollama.js";
import type { Embedder, Reader } from "../reader/index.js";
import type { QuestionReader } from "../reader/questions/query.js";

export interface ModelChoice {
  readonly model: string | BaseChatModel;
  readonly answerModel: string | BaseChatModel;
  readonly embeddings: string | EmbeddingsInterface;
  readonly ollamaUrl: string;
}

/** The three models. Their code is loaded when one is first used, so typed writes and look-ups never pay for it. */
export class Models {
  constructor(private readonly choice: ModelChoice) {}

  async reader(): Promise<Reader> {
    return (await import("../reader/index.js")).readerFor(this.#locate(this.choice.model));
  }

  async questionReader(): Promise<QuestionReader> {
    return (await import("../reader/questions/index.js")).questionReaderFor(this.#locate(this.choice.model));
  }

  async answerer(): Promise<Chat> {
    return new (await import("../models/chat.js")).Chat(this.#locate(this.choice.answerModel));
  }

  async embedder(): Promise<Embedder> {
    const { langChainEmbedder, ollamaEmbedder } = await import("../models/embedder.js");
    const { embeddings, ollamaUrl } = this.choice;
    return typeof embeddings === "string"
      ? ollamaEmbedder({ name: embeddings, baseUrl: ollamaUrl })
      : langChainEmbedder(embeddings);
  }

  #locate(model: string | BaseChatModel): OllamaModel | BaseChatModel {
    return typeof model === "string" ? { name: model, baseUrl: this.choice.ollamaUrl } : model;
  }
}

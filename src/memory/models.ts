import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { Chat } from "../reader/chat.js";
import type { Embedder, Reader } from "../reader/index.js";
import type { OllamaModel } from "../reader/ollama.js";
import type { QuestionReader } from "../reader/query.js";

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
    return (await import("../reader/question-reader.js")).questionReaderFor(this.#locate(this.choice.model));
  }

  async answerer(): Promise<Chat> {
    return new (await import("../reader/chat.js")).Chat(this.#locate(this.choice.answerModel));
  }

  async embedder(): Promise<Embedder> {
    const { langChainEmbedder, ollamaEmbedder } = await import("../reader/embedder.js");
    const { embeddings, ollamaUrl } = this.choice;
    return typeof embeddings === "string"
      ? ollamaEmbedder({ name: embeddings, baseUrl: ollamaUrl })
      : langChainEmbedder(embeddings);
  }

  #locate(model: string | BaseChatModel): OllamaModel | BaseChatModel {
    return typeof model === "string" ? { name: model, baseUrl: this.choice.ollamaUrl } : model;
  }
}

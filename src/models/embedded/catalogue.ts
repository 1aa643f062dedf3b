import { EMBEDDED_EMBEDDINGS, EMBEDDED_READER, EMBEDDED_RERANKER } from "../../settings.js";

export interface EmbeddedModel {
  readonly name: string;
  /** Within the package. The graph holds only our own weights, and finds the rest by offset in `model.safetensors`. */
  readonly graph: string;
  readonly repository: string;
  readonly sha256: { readonly "model.safetensors": string; readonly "tokenizer.json": string };
}

const BERT_TOKENIZER = "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66";

export const READER: EmbeddedModel = {
  name: EMBEDDED_READER,
  graph: "encoders/reader.onnx",
  repository: "FacebookAI/roberta-base",
  sha256: {
    "model.safetensors": "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81",
    "tokenizer.json": "847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e",
  },
};

export const EMBEDDER: EmbeddedModel = {
  name: EMBEDDED_EMBEDDINGS,
  graph: "encoders/embedder.onnx",
  repository: "intfloat/e5-small-v2",
  sha256: {
    "model.safetensors": "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1",
    "tokenizer.json": BERT_TOKENIZER,
  },
};

export const RERANKER: EmbeddedModel = {
  name: EMBEDDED_RERANKER,
  graph: "encoders/reranker.onnx",
  repository: "cross-encoder/ms-marco-MiniLM-L6-v2",
  sha256: {
    "model.safetensors": "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    "tokenizer.json": BERT_TOKENIZER,
  },
};

export function embeddedModel(name: string): EmbeddedModel | undefined {
  return [READER, EMBEDDER, RERANKER].find((model) => model.name === name);
}

import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import { Ollama } from "ollama";
import { untilAborted } from "../abort.js";
import { messageOf } from "../errors.js";
import { callModel, type OllamaModel, strictFetch } from "./ollama.js";

const EMBED_TIMEOUT_MS = 60_000;

/** What these models were trained to see before a question, and before the text that answers it. */
const PREFIXES = [
  { family: /nomic-embed-text/i, query: "search_query: ", document: "search_document: " },
  { family: /\be5-(small|base|large)(?!.*instruct)/i, query: "query: ", document: "passage: " },
  { family: /mxbai-embed-large/i, query: "Represent this sentence for searching relevant passages: ", document: "" },
];

export interface Embedder {
  readonly name: string;
  /** The same model without its prefixes, for a database whose vectors were made so. */
  readonly plain?: Embedder;
  embed(texts: readonly string[], signal?: AbortSignal): Promise<number[][]>;
  /** Some models embed a question differently from the text that answers it. */
  embedQuery(text: string, signal?: AbortSignal): Promise<number[]>;
}

export function ollamaEmbedder(model: OllamaModel): Embedder {
  const embed = async (texts: readonly string[], signal: AbortSignal): Promise<number[][]> => {
    try {
      const ollama = new Ollama({ host: model.baseUrl, fetch: strictFetch(signal) });
      return (await ollama.embed({ model: model.name, input: [...texts] })).embeddings;
    } catch (error) {
      if (!/context length/.test(messageOf(error)) || texts.join("").length < 2) throw error;
      // Text that the model cannot take at once is embedded in halves, and none of it is dropped.
      const [first = ""] = texts;
      if (texts.length > 1) return (await Promise.all(texts.map((text) => embed([text], signal)))).flat();
      const halves = [first.slice(0, first.length >> 1), first.slice(first.length >> 1)];
      const [a = [], b = []] = await embed(halves, signal);
      return [a.map((value, index) => (value + (b[index] ?? 0)) / 2)];
    }
  };
  return withPrefixes({
    name: model.name.replace(/:latest$/, ""),
    embed: (texts, signal) => callModel(model, signal, (signal) => embed(texts, signal), EMBED_TIMEOUT_MS),
    embedQuery: async (text, signal) =>
      (await callModel(model, signal, (signal) => embed([text], signal), EMBED_TIMEOUT_MS))[0] ?? [],
  });
}

export function langChainEmbedder(embeddings: EmbeddingsInterface): Embedder {
  const name =
    "model" in embeddings && typeof embeddings.model === "string" ? embeddings.model : embeddings.constructor.name;
  const embedder: Embedder = {
    name,
    embed: (texts, signal) =>
      callModel(
        { name },
        signal,
        (signal) => untilAborted(embeddings.embedDocuments([...texts]), signal),
        EMBED_TIMEOUT_MS,
      ),
    embedQuery: (text, signal) =>
      callModel({ name }, signal, (signal) => untilAborted(embeddings.embedQuery(text), signal), EMBED_TIMEOUT_MS),
  };
  // Any other client may add them itself.
  return embeddings.constructor.name === "OllamaEmbeddings" ? withPrefixes(embedder) : embedder;
}

/** A prefix before the stored texts makes other vectors, so the embedder then has another name. */
function withPrefixes(plain: Embedder): Embedder {
  const prefixes = PREFIXES.find(({ family }) => family.test(plain.name));
  if (!prefixes) return plain;
  const { query, document } = prefixes;
  return {
    ...(document ? { name: `${plain.name} with prefixes`, plain } : { name: plain.name }),
    embed: (texts, signal) =>
      plain.embed(
        texts.map((text) => document + text),
        signal,
      ),
    embedQuery: (text, signal) => plain.embedQuery(query + text, signal),
  };
}

import type { Embedder } from "../embedder.js";
import { EMBEDDER } from "./catalogue.js";
import { Encoder, MAX_TOKENS } from "./encoder.js";

export const embeddedEmbedder: Embedder = {
  name: EMBEDDER.name,
  embed: (texts, signal) => embed("passage:", texts, signal),
  embedQuery: async (text, signal) => (await embed("query:", [text], signal))[0] ?? [],
};

/** Frees its memory for the reader. It is loaded again if it is needed. */
export function releaseEmbedder(): void {
  Encoder.release(EMBEDDER);
}

/** A text that the model cannot take at once is embedded in parts, and none of it is dropped. */
async function embed(prefix: string, texts: readonly string[], signal?: AbortSignal): Promise<number[][]> {
  const encoder = await Encoder.load(EMBEDDER, signal);
  const { tokenizer } = encoder;
  const opening = [tokenizer.idOf("[CLS]"), ...tokenizer.ids(prefix)];
  const parts = texts.map((text) => evenParts(tokenizer.ids(text), MAX_TOKENS - opening.length - 1));
  const sequences = parts.flat().map((ids) => ({ ids: [...opening, ...ids, tokenizer.idOf("[SEP]")] }));
  const sums = (await encoder.encode(sequences, signal)).map(({ sum }) => [...(sum?.data ?? [])]);
  return parts.map(({ length }) => unit(sums.splice(0, length).reduce(add)));
}

function evenParts(ids: number[], most: number): number[][] {
  const count = Math.ceil(ids.length / most) || 1;
  const size = Math.ceil(ids.length / count);
  return Array.from({ length: count }, (_, part) => ids.slice(part * size, (part + 1) * size));
}

function add(a: number[], b: number[]): number[] {
  return a.map((value, index) => value + (b[index] ?? 0));
}

function unit(vector: number[]): number[] {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

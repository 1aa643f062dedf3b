import { isStopWord, stemOf } from "../../src/english/words.js";
import type { FactlineOptions } from "../../src/index.js";
import { tokensOf } from "../../src/recall/context/tokens.js";
import { type ModelChoice, Models } from "../../src/scope/models.js";

export interface PlainNote {
  noteId: string;
  text: string;
  speaker?: string;
  eventTime: Date | string;
}

export const BASELINES = ["BM25", "reranked search"] as const;
export type Baseline = (typeof BASELINES)[number];

export const RERANKED = 30;
/** Lucene's. */
const [K1, B] = [1.2, 0.75];
const TEXT_WEIGHT = 0.6;

/**
 * The baselines: BM25 on stems, and reranked search, which adds BM25 and the cosine as z-scores and reranks the best 30.
 * Where there are several speakers, a note is indexed as `speaker: text`.
 */
export class PlainSearch {
  readonly #models: Models;
  readonly #texts: string[];
  readonly #stems: string[][];
  #vectors: number[][] | undefined;

  constructor(
    options: FactlineOptions,
    private readonly notes: readonly PlainNote[],
  ) {
    this.#models = new Models(options as ModelChoice);
    const isDialogue = new Set(notes.map(({ speaker }) => speaker)).size > 1;
    this.#texts = notes.map(({ speaker, text }) => (isDialogue ? `${speaker}: ${text}` : text));
    this.#stems = this.#texts.map(stemsIn);
  }

  /** The best notes that fit in the budget, each written with its date and speaker. */
  async find(baseline: Baseline, question: string, { limit = 10, maxTokens = 1000 } = {}): Promise<PlainNote[]> {
    const bm25 = this.#bm25(question);
    const order =
      baseline === "BM25" ? bestFirst(bm25).filter((index) => bm25[index] > 0) : await this.#reranked(question, bm25);
    let left = maxTokens;
    return order.slice(0, limit).flatMap((index) => {
      const { eventTime, speaker, text } = this.notes[index];
      const cost = tokensOf(`- ${new Date(eventTime).toISOString().slice(0, 10)} (${speaker}): ${text}\n`);
      if (cost > left) return [];
      left -= cost;
      return this.notes[index];
    });
  }

  #bm25(question: string): number[] {
    const meanLength = this.#stems.flat().length / this.#stems.length;
    const terms = [...new Set(stemsIn(question))].map((stem) => {
      const counts = this.#stems.map((stems) => stems.filter((one) => one === stem).length);
      const having = counts.filter(Boolean).length;
      return { counts, idf: Math.log(1 + (counts.length - having + 0.5) / (having + 0.5)) };
    });
    return this.#stems.map(({ length }, index) => {
      const damping = K1 * (1 - B + (B * length) / meanLength);
      return terms.reduce((sum, { counts, idf }) => sum + (idf * counts[index]) / (counts[index] + damping), 0);
    });
  }

  async #reranked(question: string, bm25: readonly number[]): Promise<number[]> {
    const [embedder, reranker] = [await this.#models.embedder(), await this.#models.reranker()];
    this.#vectors ??= await embedder.embed(this.#texts);
    const query = await embedder.embedQuery(question);
    const cosines = this.#vectors.map((vector) => dot(vector, query) / Math.sqrt(dot(vector, vector)));
    const [byText, byMeaning] = [zScores(bm25), zScores(cosines)];
    const first = bestFirst(byText.map((z, index) => TEXT_WEIGHT * z + byMeaning[index])).slice(0, RERANKED);
    const scores = await reranker.score(
      question,
      first.map((index) => this.#texts[index]),
    );
    return bestFirst(scores).map((position) => first[position]);
  }
}

function stemsIn(text: string): string[] {
  const words: string[] = text.toLowerCase().match(/[\p{L}\d]+(?:'(?!s\b)\p{L}+)?/gu) ?? [];
  return words.filter((word) => word !== "s" && !isStopWord(word)).map(stemOf);
}

function bestFirst(scores: readonly number[]): number[] {
  return [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
}

function zScores(values: readonly number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const offsets = values.map((value) => value - mean);
  const spread = Math.sqrt(dot(offsets, offsets) / values.length) || 1;
  return offsets.map((offset) => offset / spread);
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + value * b[index], 0);
}

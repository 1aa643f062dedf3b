import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { Connection } from "../../src/graph/index.js";
import { searchVectors } from "../../src/graph/search/index.js";
import { Factline } from "../../src/index.js";
import { contextOf } from "../../src/local/context.js";
import { up } from "../../src/local/index.js";
import { ollamaEmbedder } from "../../src/models/embedder.js";
import type { Neo4jSettings } from "../../src/settings.js";
import { replyCache } from "../support/reply-cache.js";
import { readJsonLines } from "../support/rig.js";

const TOP = 10;
/** As many as `recall` asks for. */
const CANDIDATES = 50;
const BATCH = 100;

export interface Corpus {
  readonly model: string;
  readonly notes: ReadonlyMap<string, number[]>;
  readonly questions: readonly number[][];
}

/** FactConsolidation's sentences and questions, embedded by the real model. Its replies are kept, so this resumes. */
export async function embedCorpus(data: string, episodes: number): Promise<Corpus> {
  const read = (name: string, field: string): string[] =>
    readJsonLines<Record<string, string>>(join(data, `factconsolidation/${name}_262k.jsonl`)).map(
      (row) => row[field] ?? "",
    );
  const { embeddings: model, ollamaUrl } = await up({ need: ["embeddings"] });
  const replies = await replyCache(ollamaUrl, join(contextOf().cache, "replies"));
  const embed = async (texts: readonly string[]): Promise<number[][]> => {
    const vectors: number[][] = [];
    const embedder = ollamaEmbedder({ name: model, baseUrl: replies.url });
    while (vectors.length < texts.length)
      vectors.push(...(await embedder.embed(texts.slice(vectors.length, vectors.length + BATCH))));
    return vectors;
  };
  try {
    const questions = await embed([...read("questions_sh", "question"), ...read("questions_mh", "question")]);
    const texts = [...new Set(read("facts", "text"))].slice(0, episodes);
    const vectors = await embed(texts);
    return { model, questions, notes: new Map(texts.map((text, index) => [text, vectors[index] ?? []])) };
  } finally {
    replies.close();
  }
}

/** The share of each question's ten nearest notes that are among the first ten of `recall`'s search by meaning. */
export async function shareOfNearest(neo4j: Neo4jSettings, { model, notes, questions }: Corpus): Promise<number> {
  const scope = randomUUID();
  // `reembed` first embeds a text of its own, only to learn the number of dimensions.
  const [probe = []] = questions;
  const embedQuery = async (text: string): Promise<number[]> => notes.get(text) ?? probe;
  const embeddings = { model, embedQuery, embedDocuments: (texts: string[]) => Promise.all(texts.map(embedQuery)) };
  const factline = await Factline.open({ neo4j, embeddings });
  const connection = new Connection(neo4j);
  try {
    for (const text of notes.keys()) await factline.scope(scope).remember({ text, extract: false, wait: false });
    await factline.reembed();
    let found = 0;
    for (const vector of questions) {
      const cosines = [...notes.values()].map((other) => cosine(vector, other)).sort((a, b) => b - a);
      // The server scores in single precision.
      const least = (cosines[TOP - 1] ?? -1) - 1e-5;
      const hits = await searchVectors(connection, { scope }, { vector, limit: CANDIDATES });
      found += hits.slice(0, TOP).filter(({ score }) => score >= least).length;
    }
    return found / (TOP * questions.length);
  } finally {
    await Promise.all([factline.close(), connection.close()]);
  }
}

function cosine(a: readonly number[], b: readonly number[]): number {
  const dot = (x: readonly number[], y: readonly number[]): number =>
    x.reduce((sum, value, index) => sum + value * (y[index] ?? 0), 0);
  return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
}

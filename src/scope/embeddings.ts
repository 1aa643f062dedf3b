import { FactlineError, isModelFailure } from "../errors.js";
import {
  assertSameSpace,
  type Connection,
  createVectorIndex,
  databaseRecord,
  enterSpace,
  giveUpEmbedding,
  replaceSpace,
  setEmbeddings,
  type Unembedded,
  unembedded,
  type VectorSpace,
} from "../graph/index.js";
import type { Embedder } from "../models/embedder.js";
import type { Models } from "./models.js";

const BATCH = 32;
const SAMPLE = "A sample, to learn the number of dimensions.";

interface Embedded {
  space: VectorSpace;
  vectors: number[][];
}

/** Keeps the episodes' vectors, and all of them in one space. */
export class Embeddings {
  #hasIndex = false;
  readonly #fixed = new WeakMap<readonly string[], number[][]>();

  constructor(
    private readonly connection: Connection,
    private readonly models: Models,
  ) {}

  async store(episodes: readonly Unembedded[], signal?: AbortSignal): Promise<void> {
    for (let start = 0; start < episodes.length; start += BATCH) {
      const batch = episodes.slice(start, start + BATCH);
      const { space, vectors } = await embed(
        await this.#embedder(signal),
        batch.map(({ text }) => text),
        signal,
      );
      const rows = batch.map(({ id }, index) => ({ id, vector: vectors[index] ?? [] }));
      if (this.#hasIndex && (await setEmbeddings(this.connection, space, rows, signal))) continue;
      await enterSpace(this.connection, space, signal);
      await createVectorIndex(this.connection, space, signal);
      this.#hasIndex = true;
      await setEmbeddings(this.connection, space, rows, signal);
    }
  }

  /** Embeds the episodes that are waiting. One that a working embedder cannot take is given up, with a warning. */
  async catchUp(
    scope: string | undefined,
    onBatch: (done: number) => void,
    signal?: AbortSignal,
  ): Promise<{ done: number; warnings: string[] }> {
    const warnings: string[] = [];
    for (let taken = 0; ; ) {
      const episodes = await unembedded(this.connection, { scope, limit: BATCH }, signal);
      if (episodes.length === 0) return { done: taken - warnings.length, warnings };
      if (await this.#failureOf(episodes, signal))
        for (const episode of episodes) warnings.push(...(await this.#storeOrGiveUp(episode, signal)));
      taken += episodes.length;
      onBatch(taken - warnings.length);
    }
  }

  async #storeOrGiveUp(episode: Unembedded, signal?: AbortSignal): Promise<string[]> {
    const failure = await this.#failureOf([episode], signal);
    if (!failure) return [];
    await giveUpEmbedding(this.connection, episode.id, signal);
    return [`A note is left without a vector, and is found by its words alone. ${failure.message}`];
  }

  /** Stores their vectors, or returns why not if the texts are to blame. If the embedder fails on any text, it throws. */
  async #failureOf(episodes: readonly Unembedded[], signal?: AbortSignal): Promise<FactlineError | undefined> {
    try {
      await this.store(episodes, signal);
      return undefined;
    } catch (error) {
      if (!isModelFailure(error)) throw error;
      await embed(await this.#embedder(signal), [SAMPLE], signal);
      return error;
    }
  }

  /** A vector to search with. It is refused if the stored ones come from another embedder. */
  async vectorOf(text: string, signal?: AbortSignal): Promise<number[]> {
    const [{ space, vectors }, { embedder, dimensions }] = await Promise.all([
      this.#embedQuery(text, signal),
      databaseRecord(this.connection, signal),
    ]);
    if (embedder !== null && dimensions !== null) assertSameSpace({ embedder, dimensions }, space);
    return vectors[0] ?? [];
  }

  /** The vectors of a constant list of texts, which is embedded once. */
  async fixedVectorsOf(texts: readonly string[], signal?: AbortSignal): Promise<number[][]> {
    const vectors = this.#fixed.get(texts) ?? (await embed(await this.#embedder(signal), texts, signal)).vectors;
    this.#fixed.set(texts, vectors);
    return vectors;
  }

  /** Makes this process's embedder the database's. Every episode then waits for a new vector. */
  async adopt(signal?: AbortSignal): Promise<void> {
    const { space } = await embed(await this.models.embedder(), [SAMPLE], signal);
    await replaceSpace(this.connection, space, signal);
  }

  async #embedQuery(text: string, signal?: AbortSignal): Promise<Embedded> {
    const embedder = await this.#embedder(signal);
    return checked(embedder.name, [await embedder.embedQuery(text, signal)], 1);
  }

  /** Vectors that were stored without the model's prefixes go on without them, until `adopt`. */
  async #embedder(signal?: AbortSignal): Promise<Embedder> {
    const embedder = await this.models.embedder();
    const { plain } = embedder;
    return plain && (await databaseRecord(this.connection, signal)).embedder === plain.name ? plain : embedder;
  }
}

async function embed(embedder: Embedder, texts: readonly string[], signal?: AbortSignal): Promise<Embedded> {
  return checked(embedder.name, await embedder.embed(texts, signal), texts.length);
}

function checked(embedder: string, vectors: number[][], count: number): Embedded {
  const dimensions = vectors?.[0]?.length ?? 0;
  const isUsable = (vector: number[]): boolean =>
    vector?.length === dimensions && vector.every(Number.isFinite) && vector.some((value) => value !== 0);
  if (dimensions === 0 || vectors.length !== count || !vectors.every(isUsable)) {
    throw new FactlineError(
      "model_output",
      `The embedder "${embedder}" did not return one usable vector for each text. Check it with \`factline doctor\`.`,
    );
  }
  return { space: { embedder, dimensions }, vectors };
}

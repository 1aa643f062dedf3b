import { throwIfAborted } from "../../abort.js";
import { unique } from "../../collections.js";
import { FactlineError } from "../../errors.js";
import {
  type EpisodeFilter,
  type Hit,
  type Passage,
  passagesOf,
  type Runner,
  sampleVectors,
  searchText,
  searchVectors,
} from "../../graph/search/index.js";
import type { ScopeContext } from "../../scope/context.js";
import type { Query } from "../query.js";
import { questionTimeOf } from "../question-time.js";
import { completed } from "./hits.js";
import { laterTalkOn } from "./later-talk.js";
import { Meaning, SMALL_TALK } from "./meaning.js";
import { type Candidate, latestOfAlikeFirst, rank, reranked } from "./rank.js";
import { type Wording, wordingOf } from "./speakers.js";

/** The notes that may bear on a question, before any is judged. */
export interface Found {
  readonly query: Query;
  readonly wording: Wording;
  /** Best first. */
  readonly candidates: readonly Candidate[];
  /** The best hits of the search by text, and whether there are more. */
  readonly byText: readonly Hit[];
  readonly hasMoreText: boolean;
  /** By the id of each of the best candidates, the ids of the later talk on its subject. */
  readonly laterTalk: ReadonlyMap<string, readonly string[]>;
  /** Missing if the embedder failed. */
  readonly meaning?: Meaning;
  readonly warnings: readonly string[];
}

const BREADTH = 50;
const SAMPLE = 40;
const RERANKED = 24;
/** The best candidates whose later talk is looked for; and of those, how many get a search of their own. */
const FOLLOWED = { count: 4, searched: 2, breadth: 20 };
/** An agent waits for recall on every turn, so it goes on without a model that hangs. */
const PATIENCE_MS = 20_000;

/** Finds and ranks notes. It makes all of recall's calls to models, and takes no lock, so that no writer waits for them. */
export function searchNotes(context: ScopeContext, query: Query, signal?: AbortSignal): Promise<Found> {
  return new NoteSearch(context, query, signal).run();
}

class NoteSearch {
  readonly #warnings: string[] = [];
  readonly #runner: Runner;
  readonly #filter: EpisodeFilter;

  constructor(
    private readonly context: ScopeContext,
    private readonly query: Query,
    private readonly signal?: AbortSignal,
  ) {
    this.#runner = { run: (cypher, parameters) => context.runtime.connection.query(cypher, parameters, signal) };
    this.#filter = query.filter;
  }

  async run(): Promise<Found> {
    const { query } = this;
    const breadth = Math.max(BREADTH, query.limit);
    const wording = await wordingOf(this.#runner, this.#filter, query);
    const { period } = questionTimeOf(query.question, query.asOf ?? query.knownAt ?? +this.context.runtime.clock());
    const [byText, { meaning, byMeaning = [] } = {}] = await Promise.all([
      searchText(this.#runner, this.#filter, wording, breadth),
      this.#byMeaning(wording.inFirstPerson, breadth),
    ]);
    const hits = await completed(
      this.#runner,
      this.#filter,
      { words: wording, period, breadth },
      { byText, byMeaning },
    );
    const asked = { meaning, speakers: wording.speakers, period };
    const ranked = await this.#rerank(rank(hits, asked));
    const candidates = period ? ranked : latestOfAlikeFirst(ranked, hits, query.limit);

    const followed = meaning && !period ? candidates.slice(0, FOLLOWED.count).map(({ passage }) => passage) : [];
    const more = meaning && byMeaning.length === breadth ? await this.#like(followed, meaning, hits.passages) : [];
    const passages = [...hits.passages, ...more];
    const unranked = rank({ passages: more, byText: [], turns: [] }, asked).map((one) => ({
      ...one,
      score: -Infinity,
    }));
    return {
      ...{ query, wording, byText, meaning, warnings: this.#warnings },
      candidates: [...candidates, ...unranked],
      hasMoreText: byText.length === breadth,
      laterTalk: new Map(
        followed.map((one) => [one.id, meaning ? laterTalkOn(one, passages, meaning).map(({ id }) => id) : []]),
      ),
    };
  }

  async #byMeaning(question: string, limit: number): Promise<{ meaning: Meaning; byMeaning: Hit[] } | undefined> {
    if (question.trim() === "") return undefined;
    const { embeddings, connection } = this.context.runtime;
    return this.#orWarn("Recalled from the graph and full text only.", "embedder", async (signal) => {
      const vector = await embeddings.vectorOf(question, signal);
      const [byMeaning, sample, smallTalk] = await Promise.all([
        searchVectors(connection, this.#filter, { vector, limit }, this.signal),
        sampleVectors(this.#runner, this.#filter, SAMPLE),
        embeddings.fixedVectorsOf(SMALL_TALK, signal),
      ]);
      return { byMeaning, meaning: new Meaning(vector, smallTalk, sample) };
    });
  }

  async #rerank(candidates: Candidate[]): Promise<Candidate[]> {
    const { models } = this.context.runtime;
    if (candidates.length === 0 || !models.reranks) return candidates;
    const texts = candidates
      .slice(0, RERANKED)
      .map(({ passage: { speaker, text } }) => (speaker === null ? text : `${speaker}: ${text}`));
    const scores = await this.#orWarn("Ranked without the reranker.", "reranker", async (signal) =>
      (await models.reranker()).score(this.query.question, texts, signal),
    );
    return scores ? reranked(candidates, scores) : candidates;
  }

  /** An update often shares no word with the question, but is like the statement that it updates. */
  async #like(statements: readonly Passage[], meaning: Meaning, known: readonly Passage[]): Promise<Passage[]> {
    const { connection } = this.context.runtime;
    const searches = statements.slice(0, FOLLOWED.searched).map(async ({ vector, eventTime }) => {
      const wanted = vector && { vector: meaning.towards(vector), limit: FOLLOWED.breadth };
      const hits = wanted ? await searchVectors(connection, this.#filter, wanted, this.signal) : [];
      return hits.filter((hit) => hit.eventTime > eventTime && !known.some(({ id }) => id === hit.id));
    });
    return passagesOf(this.#runner, this.#filter, unique((await Promise.all(searches)).flat().map(({ id }) => id)));
  }

  async #orWarn<Result>(
    warning: string,
    model: string,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | undefined> {
    const patience = AbortSignal.timeout(PATIENCE_MS);
    try {
      return await work(this.signal ? AbortSignal.any([this.signal, patience]) : patience);
    } catch (error) {
      throwIfAborted(this.signal);
      if (!(error instanceof FactlineError) || error.code.startsWith("neo4j")) throw error;
      const cause = patience.aborted ? `The ${model} gave no answer in ${PATIENCE_MS / 1000} s.` : error.message;
      this.#warnings.push(`${warning} ${cause}`);
      return undefined;
    }
  }
}

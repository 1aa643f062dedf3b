import { z } from "zod";
import { throwIfAborted } from "../abort.js";
import { isArchived } from "../activation.js";
import { FactlineError } from "../errors.js";
import type { StoredFact } from "../graph/index.js";
import { type EpisodeFilter, type Hit, searchText, searchVectors } from "../graph/search/index.js";
import type { ScopeContext } from "../scope/context.js";
import { type Challenger, challengerOf, type Fact, factOf } from "../scope/facts.js";
import { type CallOptions, instantOf, name, parse, predicate, time } from "../scope/fields.js";
import { isoOf, type Source } from "../timeline/index.js";
import type { QuotedNote } from "./context/compile.js";
import type { SentenceStatus } from "./context/staleness.js";
import { isInConflict, type Standing, standingOf, type TimeFrame } from "./time-frame.js";

const QUESTION_LENGTH = 20_000;
/** Lucene takes 1,024 clauses. */
const MOST_WORDS = 256;
const CANDIDATES = 50;
/** An agent waits for recall on every turn, so it goes on without an embedder that hangs. */
const EMBEDDER_PATIENCE_MS = 20_000;
const DEFAULTS = { maxTokens: 1000, limit: 10 };
const AUDIT_DEFAULTS = { maxTokens: 20_000, limit: 50 };

export const recallSchema = z.strictObject({
  question: z
    .string()
    .max(QUESTION_LENGTH, `is longer than the limit of ${QUESTION_LENGTH} characters`)
    .describe("A question or some keywords, in plain words."),
  speaker: name.optional().describe('Who "I" is in the question.'),
  predicate: predicate.optional().describe("Only facts with this predicate, and the notes that state them."),
  asOf: time.optional().describe("The time in the world to answer for. Default: knownAt, or now."),
  knownAt: time.optional().describe("Answer as the memory would have at this time."),
  maxTokens: z.int().min(1).max(1_000_000).optional().describe("The context's budget. Default: 1,000."),
  limit: z.int().min(1).max(100).optional().describe("The most notes to quote. Default: 10."),
  includeArchived: z.boolean().optional().describe("Also what has faded from disuse and is not asked for by name."),
  audit: z.boolean().optional().describe("Withhold nothing, and label each fact and sentence with its status."),
});
export type RecallOptions = Omit<z.input<typeof recallSchema>, "question"> & CallOptions;

export type { SentenceStatus, Standing };

export interface RecalledFact extends Fact {
  /** At `asOf`, or now. */
  standing: Standing;
  /** Whether a rival value of equal rank and date holds too. */
  conflict: boolean;
}

/** A note, or one part of a long one. */
export interface RecalledEpisode {
  noteId: string;
  /** As the context quotes it: "…" marks sentences that were left out. */
  text: string;
  eventTime: string;
  source: Source;
  origin: string | null;
  speaker: string | null;
  /** How well it fits the question, beside the others of the same result. */
  score: number;
  archived: boolean;
  /** How many notes that say the same have been folded into it. */
  repeats: number;
  /** With `audit`. */
  sentences?: { text: string; status: SentenceStatus }[];
}

export interface Recall {
  /** For a model's prompt. Empty if nothing was found. */
  context: string;
  /** Those in the context, best first. */
  facts: RecalledFact[];
  /** Those in the context, oldest first. */
  episodes: RecalledEpisode[];
  /** How many sentences were left out because they are outdated or outranked. */
  withheld: number;
  /** Whether the question was taken to be about the past. */
  historical: boolean;
  /** With `audit`. */
  challengers?: Challenger[];
  /** There if the search by meaning could not be run. */
  warnings?: string[];
}

export interface Recalling {
  /** What the memory knows that bears on a question, without what is no longer true. It calls no chat model. */
  recall(question: string, options?: RecallOptions): Promise<Recall>;
}

export function recalling(context: ScopeContext): Recalling {
  return {
    recall: async (question, options) =>
      recall(context, parse(recallSchema, { ...options, question }), options?.signal),
  };
}

export async function recall(
  context: ScopeContext,
  query: z.output<typeof recallSchema>,
  signal?: AbortSignal,
): Promise<Recall> {
  const [{ gather }, { compile }, { contentWordsOf }] = await Promise.all([
    import("./gather.js"),
    import("./context/compile.js"),
    import("../english/words.js"),
  ]);
  const { question, speaker, predicate, audit = false, includeArchived = audit } = query;
  const defaults = audit ? AUDIT_DEFAULTS : DEFAULTS;
  const { maxTokens = defaults.maxTokens, limit = defaults.limit } = query;
  const times = { asOf: instantOf(query.asOf), knownAt: instantOf(query.knownAt) };
  const filter = { scope: context.scope, ...times, predicate, withRetracted: audit };

  // Outside the scope's lock, so that no writer waits for the embedder.
  const candidates = Math.max(CANDIDATES, limit);
  const words = contentWordsOf(question).slice(0, MOST_WORDS);
  const [byText, { byMeaning, warning }] = await Promise.all([
    searchText(context.runtime.connection, filter, { words, limit: candidates }, signal),
    searchByMeaning(context, filter, question, candidates, signal),
  ]);
  const search = { ...filter, question, speaker, audit, includeArchived, limit, maxTokens, words, candidates };
  const { links, frame, ...recalled } = await context.read((tx) => gather(tx, search, { byText, byMeaning }), signal);
  const compiled = compile(recalled, { question, frame, maxTokens, isWithoutMeaning: warning !== undefined });
  if (!audit && times.knownAt === undefined) {
    const used = [...compiled.facts.map(({ fact }) => fact), ...compiled.notes.map(({ episode }) => episode)];
    context.runtime.uses.count(context.scope, used);
  }

  const asked = [...links.mentions.map(({ entity }) => entity.key), links.self.key];
  return {
    context: compiled.context,
    facts: compiled.facts.map(({ fact }) => recalledFactOf(fact, frame, asked)),
    episodes: compiled.notes.map((note) => episodeOf(note, frame)),
    withheld: compiled.withheld,
    historical: frame.historical,
    ...(audit && { challengers: compiled.challengers.map((challenger) => challengerOf(challenger)) }),
    ...(warning && { warnings: [warning] }),
  };
}

async function searchByMeaning(
  { runtime }: ScopeContext,
  filter: EpisodeFilter,
  question: string,
  limit: number,
  signal?: AbortSignal,
): Promise<{ byMeaning: Hit[]; warning?: string }> {
  if (question.trim() === "") return { byMeaning: [] };
  const patience = AbortSignal.timeout(EMBEDDER_PATIENCE_MS);
  try {
    const vector = await runtime.embeddings.vectorOf(question, signal ? AbortSignal.any([signal, patience]) : patience);
    return { byMeaning: await searchVectors(runtime.connection, filter, { vector, limit }, signal) };
  } catch (error) {
    throwIfAborted(signal);
    if (!(error instanceof FactlineError) || error.code.startsWith("neo4j")) throw error;
    const cause = patience.aborted ? `The embedder gave no answer in ${EMBEDDER_PATIENCE_MS / 1000} s.` : error.message;
    return { byMeaning: [], warning: `Recalled from the graph and full text only. ${cause}` };
  }
}

function recalledFactOf(fact: StoredFact, frame: TimeFrame, asked: readonly string[]): RecalledFact {
  const subjectKey = asked.find((key) => key === fact.subject.key || key === fact.object.key);
  const standing = { standing: standingOf(fact, frame), conflict: isInConflict(fact, frame) };
  return { ...factOf(fact, frame.now, subjectKey), ...standing };
}

function episodeOf({ episode, text, score, sentences }: QuotedNote, { now, audit }: TimeFrame): RecalledEpisode {
  const { noteId, eventTime, source, origin, speaker, usage } = episode;
  return {
    ...{ noteId, text, eventTime: isoOf(eventTime), source, origin, speaker, score: Number(score.toFixed(4)) },
    archived: isArchived(episode, now),
    repeats: usage?.repeats ?? 0,
    ...(audit && { sentences: sentences.map(({ text, status }) => ({ text, status })) }),
  };
}

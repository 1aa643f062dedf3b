import type { Predicate } from "../../../predicates/index.js";
import type { Usage } from "../../activation.js";
import type { Instant, Period } from "../../timeline/index.js";
import { type ClaimRow, claimOf } from "../claims.js";
import type { Parameters } from "../connection.js";
import { cypher } from "../cypher.js";
import { type Episode, scopeToken, tagsOf } from "../episodes.js";
import type { LogEntry } from "../log.js";
import { datetime, optionalDatetime } from "../values.js";

/** A transaction, or the connection itself for a search that takes no lock. */
export interface Runner {
  run<Row>(query: string, parameters?: Parameters): Promise<Row[]>;
}

export interface EpisodeFilter {
  readonly scope: string;
  /** Said by then, or making a claim that had begun by then. */
  readonly asOf?: Instant;
  readonly knownAt?: Instant;
  /** Making a claim with this predicate. */
  readonly predicate?: Predicate;
  readonly withRetracted?: boolean;
  /** For each key, the value or one of the values that its metadata has. */
  readonly metadata?: Readonly<Record<string, unknown>>;
}

/** Searches do not take the scope's lock, so a hit counts only once `statedEpisodes` has it too. */
export interface Hit extends Pick<Episode, "id" | "eventTime"> {
  readonly score: number;
  readonly isTurn: boolean;
}

/** What ranking needs of an episode. */
export interface Passage
  extends Pick<Episode, "id" | "noteId" | "part" | "speaker" | "conversation" | "eventTime" | "recordedAt" | "source"> {
  readonly text: string;
  readonly vector: readonly number[] | null;
}

export interface StatedEpisode extends Episode {
  readonly text: string;
  /** Retracted ones too. */
  readonly claims: readonly LogEntry[];
  readonly usage: Usage | null;
  /** The notes that were said to take its place. */
  readonly replacedBy: readonly Pick<Episode, "source" | "eventTime" | "recordedAt" | "retractedAt">[];
}

/** Any of `words` makes a match. `asides` do too, but count for little. */
export interface Words {
  readonly words: readonly string[];
  readonly asides?: readonly string[];
}

/** The best matches of the text among which time decides. */
const BREADTH = 10_000;
const ASIDE_WEIGHT = 0.2;
const LATER = { breadth: 100, limit: 4 };

export function parametersOf(filter: EpisodeFilter): Parameters {
  const { scope, asOf, knownAt, predicate, withRetracted = false, metadata = {} } = filter;
  const times = { asOf: optionalDatetime(asOf), knownAt: optionalDatetime(knownAt) };
  return { scope, ...times, predicate: predicate ?? null, withRetracted, wanted: { tags: tagsOf(metadata) } };
}

/** Best first, by BM25. */
export function searchText(runner: Runner, filter: EpisodeFilter, words: Words, limit: number): Promise<Hit[]> {
  return runner.run(cypher("search-text"), { ...parametersOf(filter), query: luceneQueryOf(filter, words), limit });
}

/** The same within a period, and of those that score `alike` or more the latest come first. */
export function searchTextByTime(
  runner: Runner,
  filter: EpisodeFilter,
  words: Words,
  { alike, period, limit }: { alike: number; period: Period; limit: number },
): Promise<Hit[]> {
  const wanted = { query: luceneQueryOf(filter, words), alike, limit, breadth: BREADTH };
  return runner.run(cypher("search-text-by-time"), { ...parametersOf(filter), ...boundsOf(period), ...wanted });
}

/** The latest episodes of a period, whatever they say. */
export function episodesWithin(runner: Runner, filter: EpisodeFilter, period: Period, limit: number): Promise<Hit[]> {
  return runner.run(cypher("search-period"), { ...parametersOf(filter), ...boundsOf(period), limit });
}

/** What to look for after a fact was last stated. */
export interface LaterSearch extends Words {
  readonly id: string;
  readonly slot: string | null;
  /** In lower case. The text or the speaker must have it. */
  readonly name: string | null;
  readonly after: Instant;
  readonly until: Instant;
}

/** For each fact, the latest few episodes that the reader marked with its slot, or that have its words. */
export async function laterEpisodes(
  runner: Runner,
  filter: EpisodeFilter,
  searches: readonly LaterSearch[],
): Promise<{ factId: string; id: string }[]> {
  if (searches.length === 0) return [];
  const facts = searches.map(({ id, slot, name, after, until, words }) => ({
    ...{ id, slot, name, after: datetime(after), until: datetime(until) },
    query: luceneQueryOf(filter, { words }) + (name === null ? "" : ` text:${quoted(name)}`),
  }));
  return runner.run(cypher("search-later"), { ...parametersOf(filter), ...LATER, given: { facts } });
}

function boundsOf({ from, to }: Period): Parameters {
  return { from: datetime(from), to: datetime(to) };
}

function luceneQueryOf({ scope }: EpisodeFilter, { words, asides = [] }: Words): string {
  const phrases = [...words.map(quoted), ...asides.map((word) => `${quoted(word)}^${ASIDE_WEIGHT}`)];
  return `+scopeToken:${scopeToken(scope)}^0 +text:(${phrases.join(" ") || '""'})`;
}

/** Lucene parses the query even as a parameter. Between quotes, only two characters mean anything to it. */
function quoted(words: string): string {
  return `"${words.replace(/["\\]/g, " ")}"`;
}

/** Those of `words` that are a speaker's name, or its first word. */
export async function speakersNamed(
  runner: Runner,
  filter: EpisodeFilter,
  words: readonly string[],
): Promise<{ word: string; speaker: string }[]> {
  return words.length === 0 ? [] : runner.run(cypher("search-speakers"), { ...parametersOf(filter), given: { words } });
}

/** The ids on each side of a turn, nearest first. */
export interface AdjacentTurns {
  readonly id: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

export async function adjacentTurns(
  runner: Runner,
  { scope }: EpisodeFilter,
  ids: readonly string[],
  limit: number,
): Promise<AdjacentTurns[]> {
  return ids.length === 0 ? [] : runner.run(cypher("search-adjacent-turns"), { scope, given: { ids }, limit });
}

/** Those of these episodes that pass the filter. */
export async function passagesOf(runner: Runner, filter: EpisodeFilter, ids: readonly string[]): Promise<Passage[]> {
  if (ids.length === 0) return [];
  const rows = await runner.run<{ passage: Passage }>(cypher("search-passages"), {
    ...parametersOf(filter),
    given: { ids },
  });
  return rows.map(({ passage }) => passage);
}

/** The vectors of some of the scope's episodes, taken without regard to what they say. */
export async function sampleVectors(runner: Runner, filter: EpisodeFilter, limit: number): Promise<number[][]> {
  const parameters = parametersOf({ scope: filter.scope, knownAt: filter.knownAt });
  const rows = await runner.run<{ vector: number[] }>(cypher("search-sample"), { ...parameters, limit });
  return rows.map(({ vector }) => vector);
}

/** Those of these episodes that pass the filter, each with the claims that it made. */
export async function statedEpisodes(
  runner: Runner,
  filter: EpisodeFilter,
  ids: readonly string[],
): Promise<StatedEpisode[]> {
  if (ids.length === 0) return [];
  type Row = Pick<StatedEpisode, "usage" | "replacedBy"> & { episode: Episode & { text: string }; claims: ClaimRow[] };
  const rows = await runner.run<Row>(cypher("search-episodes"), { ...parametersOf(filter), given: { ids } });
  return rows.map(({ episode, claims, ...rest }) => ({ ...episode, ...rest, claims: claims.map(claimOf) }));
}

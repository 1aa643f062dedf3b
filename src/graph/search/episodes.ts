import type { Predicate } from "../../../predicates/index.js";
import type { Usage } from "../../activation.js";
import type { Instant, Period } from "../../timeline/index.js";
import { type ClaimRow, claimOf } from "../claims.js";
import type { Connection, Parameters } from "../connection.js";
import { cypher } from "../cypher.js";
import { type Episode, scopeToken } from "../episodes.js";
import type { LogEntry } from "../log.js";
import type { ScopeTransaction } from "../scope.js";
import { datetime, optionalDatetime } from "../values.js";

export interface EpisodeFilter {
  readonly scope: string;
  /** Said by then, or making a claim that had begun by then. */
  readonly asOf?: Instant;
  readonly knownAt?: Instant;
  /** Making a claim with this predicate. */
  readonly predicate?: Predicate;
  readonly withRetracted?: boolean;
}

/** A candidate. Searches do not take the scope's lock, so an episode counts only once `statedEpisodes` has it too. */
export interface Hit extends Pick<Episode, "id" | "speaker" | "eventTime"> {
  readonly score: number;
  readonly isTurn: boolean;
}

export interface StatedEpisode extends Episode {
  readonly text: string;
  /** Retracted ones too. */
  readonly claims: readonly LogEntry[];
  readonly usage: Usage | null;
}

/** The best matches of the text among which time decides. */
const BREADTH = 10_000;

export function parametersOf({ scope, asOf, knownAt, predicate, withRetracted = false }: EpisodeFilter): Parameters {
  const times = { asOf: optionalDatetime(asOf), knownAt: optionalDatetime(knownAt) };
  return { scope, ...times, predicate: predicate ?? null, withRetracted };
}

/** The episodes that have any of `words`, best first by BM25. */
export async function searchText(
  connection: Connection,
  filter: EpisodeFilter,
  { words, limit }: { words: readonly string[]; limit: number },
  signal?: AbortSignal,
): Promise<Hit[]> {
  if (words.length === 0) return [];
  const query = luceneQueryOf(filter.scope, words);
  return connection.query(cypher("search-text"), { ...parametersOf(filter), query, limit }, signal);
}

/** The same within a period, and of those that score `alike` or more the latest come first. */
export function searchTextByTime(
  tx: ScopeTransaction,
  filter: EpisodeFilter,
  { words, alike, period, limit }: { words: readonly string[]; alike: number; period: Period; limit: number },
): Promise<Hit[]> {
  const wanted = { query: luceneQueryOf(filter.scope, words), alike, limit, breadth: BREADTH };
  return tx.run(cypher("search-text-by-time"), { ...parametersOf(filter), ...boundsOf(period), ...wanted });
}

/** The latest episodes of a period, whatever they say. */
export function episodesWithin(
  tx: ScopeTransaction,
  filter: EpisodeFilter,
  period: Period,
  limit: number,
): Promise<Hit[]> {
  return tx.run(cypher("search-period"), { ...parametersOf(filter), ...boundsOf(period), limit });
}

function boundsOf({ from, to }: Period): Parameters {
  return { from: datetime(from), to: datetime(to) };
}

/** Lucene parses the query even as a parameter. Between quotes, only two characters mean anything to it. */
function luceneQueryOf(scope: string, words: readonly string[]): string {
  const phrases = words.map((word) => `"${word.replace(/["\\]/g, " ")}"`);
  return `+scopeToken:${scopeToken(scope)}^0 +text:(${phrases.join(" ")})`;
}

export interface AdjacentTurns {
  readonly id: string;
  readonly before: string | null;
  readonly after: string | null;
}

export async function adjacentTurns(tx: ScopeTransaction, ids: readonly string[]): Promise<AdjacentTurns[]> {
  return ids.length === 0 ? [] : tx.run(cypher("search-adjacent-turns"), { ids });
}

/** Those of these episodes that pass the filter, each with the claims that it made. */
export async function statedEpisodes(
  tx: ScopeTransaction,
  filter: EpisodeFilter,
  ids: readonly string[],
): Promise<StatedEpisode[]> {
  if (ids.length === 0) return [];
  const rows = await tx.run<{ episode: Episode & { text: string }; usage: Usage | null; claims: ClaimRow[] }>(
    cypher("search-episodes"),
    {
      ...parametersOf(filter),
      ids,
    },
  );
  return rows.map(({ episode, usage, claims }) => ({ ...episode, usage, claims: claims.map(claimOf) }));
}

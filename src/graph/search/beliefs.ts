import { PREDICATE_NAMES, type Predicate } from "../../../predicates/index.js";
import { type Instant, SYMMETRIC } from "../../timeline/index.js";
import { type BeliefRow, beliefOf, type StoredBelief } from "../belief-rows.js";
import type { Parameters } from "../connection.js";
import { CHALLENGER, cypher, PAST_BELIEF, typeOf } from "../cypher.js";
import type { ScopeTransaction } from "../scope.js";
import { datetime, optionalDatetime } from "../values.js";

/** A belief that a search found. If it begins after the time asked about, `toldAt` is when its note was written. */
export type Sighting = StoredBelief & { readonly toldAt: Instant | null };

export interface SearchTimes {
  readonly at: Instant;
  /** Beliefs that were over by then are not wanted. */
  readonly after: Instant;
  readonly knownAt?: Instant;
}

/** What makes a fact fit a question: its predicate, or a stem in its names or topic. */
export interface Fit {
  readonly predicates: readonly Predicate[];
  readonly stems: readonly string[];
}

/** The slots, as `predicate|topic`, and the objects that some claims of one subject speak of. */
export interface SpokenOf {
  readonly key: string;
  readonly slots: readonly string[];
  readonly objects: readonly string[];
}

const FACT_TYPES = PREDICATE_NAMES.map(typeOf);

/** For each of `keys`, the `limit` facts at either end of it that fit best. */
export function factsAround(
  tx: ScopeTransaction,
  times: SearchTimes,
  wanted: Fit & { keys: readonly string[]; limit: number },
): Promise<Sighting[]> {
  return sightings(tx, "search-step", FACT_TYPES, times, { ...wanted });
}

/** Of `breadth` facts of the scope, the `limit` that fit best. */
export function factsThatFit(
  tx: ScopeTransaction,
  times: SearchTimes,
  wanted: Fit & { breadth: number; limit: number },
): Promise<Sighting[]> {
  return sightings(tx, "search-facts", FACT_TYPES, times, { ...wanted });
}

/** The beliefs that `subjects` speak of, and those of theirs that lasted past `oldest` and whose value is in `text`. */
export function evidenceOn(
  tx: ScopeTransaction,
  times: SearchTimes,
  { subjects, text, oldest }: { subjects: readonly SpokenOf[]; text: string; oldest: Instant },
): Promise<Sighting[]> {
  const parameters = { subjects, text, oldest: datetime(oldest), symmetric: SYMMETRIC };
  return sightings(tx, "search-evidence", [...FACT_TYPES, CHALLENGER], times, parameters);
}

async function sightings(
  tx: ScopeTransaction,
  query: string,
  types: readonly string[],
  { at, after, knownAt }: SearchTimes,
  parameters: Parameters,
): Promise<Sighting[]> {
  const rows = await tx.run<{ belief: BeliefRow; toldAt: Instant | null }>(
    cypher(query, { types: knownAt === undefined ? types : [...types, PAST_BELIEF] }),
    { ...parameters, at: datetime(at), after: datetime(after), knownAt: optionalDatetime(knownAt) },
  );
  return rows.map(({ belief, toldAt }) => ({ ...beliefOf(belief), toldAt }));
}

import { PREDICATE_NAMES, type Predicate } from "../../../predicates/index.js";
import { type Instant, type Period, SYMMETRIC } from "../../timeline/index.js";
import { type BeliefRow, beliefOf, type StoredBelief } from "../belief-rows.js";
import type { Parameters } from "../connection.js";
import { CHALLENGER, cypher, PAST_BELIEF, typeOf } from "../cypher.js";
import type { ScopeTransaction } from "../scope.js";
import { datetime, optionalDatetime } from "../values.js";

export interface SearchTimes {
  /** The time asked about. Where there is too much to return, what held then comes first. */
  readonly window: Period;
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
/** A claim whose fact is cut off counts as overruled, so the limit can hide text but never lets a stale claim through. */
const MOST_EVIDENCE = 2000;

/** For each of `keys`, the `limit` facts in each direction that fit best. */
export function factsAround(
  tx: ScopeTransaction,
  times: SearchTimes,
  wanted: Fit & { keys: readonly string[]; limit: number },
): Promise<StoredBelief[]> {
  return search(tx, "search-step", FACT_TYPES, times, { ...wanted });
}

/** Of `breadth` facts of the scope, the `limit` that fit best. */
export function factsThatFit(
  tx: ScopeTransaction,
  times: SearchTimes,
  wanted: Fit & { breadth: number; limit: number },
): Promise<StoredBelief[]> {
  return search(tx, "search-facts", FACT_TYPES, times, { ...wanted });
}

/** The beliefs that `subjects` speak of, and those of theirs that lasted past `oldest` and whose value is in `text`. */
export function evidenceOn(
  tx: ScopeTransaction,
  times: SearchTimes,
  { subjects, text, oldest }: { subjects: readonly SpokenOf[]; text: string; oldest: Instant },
): Promise<StoredBelief[]> {
  const parameters = { subjects, text, oldest: datetime(oldest), symmetric: SYMMETRIC, limit: MOST_EVIDENCE };
  return search(tx, "search-evidence", [...FACT_TYPES, CHALLENGER], times, parameters);
}

async function search(
  tx: ScopeTransaction,
  query: string,
  types: readonly string[],
  { window, after, knownAt }: SearchTimes,
  parameters: Parameters,
): Promise<StoredBelief[]> {
  const rows = await tx.run<{ belief: BeliefRow }>(
    cypher(query, { types: knownAt === undefined ? types : [...types, PAST_BELIEF] }),
    {
      ...parameters,
      from: datetime(window.from),
      to: datetime(window.to),
      after: datetime(after),
      knownAt: optionalDatetime(knownAt),
    },
  );
  return rows.map(({ belief }) => beliefOf(belief));
}

import type { Predicate } from "../../predicates/index.js";
import { type Instant, isFact } from "../timeline/index.js";
import { type BeliefRow, beliefOf } from "./belief-rows.js";
import type { StoredFact } from "./beliefs.js";
import { cypher, PAST_BELIEF, typeOf } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

export interface HopFilter {
  readonly outgoing: readonly Predicate[];
  readonly incoming: readonly Predicate[];
  /** A fact that has a topic must have one of these. */
  readonly topics?: readonly string[];
  readonly withGenders?: boolean;
  readonly asOf: Instant;
  readonly knownAt?: Instant;
  /** The most facts in each hop. */
  readonly limit: number;
}

export interface TwoHops {
  readonly facts: StoredFact[];
  /** False if the second hop was cut at the limit. */
  readonly isWhole: boolean;
  /** Pairs of a person's key and a gender as it was stored, oldest first. */
  readonly genders: [string, string][];
}

/** The facts around `keys`, and those around their neighbours, in one round trip. */
export async function twoHops(tx: ScopeTransaction, keys: readonly string[], filter: HopFilter): Promise<TwoHops> {
  const { outgoing, incoming, knownAt, limit } = filter;
  const typesOf = (wanted: readonly Predicate[]): string[] => [
    ...wanted.map(typeOf),
    ...(knownAt === undefined || wanted.length === 0 ? [] : [PAST_BELIEF]),
  ];
  const query = cypher("two-hops", {
    outgoing: typesOf(outgoing),
    incoming: typesOf(incoming),
    genders: typesOf(filter.withGenders ? ["has_attribute"] : []),
  });
  const rows = await tx.list<Omit<TwoHops, "facts"> & { belief: BeliefRow }>(query, {
    ...{ keys, outgoing, incoming, limit },
    topics: filter.topics ?? null,
    asOf: datetime(filter.asOf),
    knownAt: optionalDatetime(knownAt),
  });
  return {
    facts: rows.map(({ belief }) => beliefOf(belief)).filter((belief): belief is StoredFact => isFact(belief)),
    isWhole: rows.every(({ isWhole }) => isWhole),
    genders: rows.flatMap(({ genders }) => genders),
  };
}

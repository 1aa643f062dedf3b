import { PREDICATE_NAMES, type Predicate } from "../../predicates/index.js";
import { type Instant, isFact } from "../timeline/index.js";
import { type BeliefRow, beliefOf } from "./belief-rows.js";
import type { StoredFact } from "./beliefs.js";
import { cypher, PAST_BELIEF, typeOf } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";
import { optionalDatetime } from "./values.js";

/** A fact is wanted if its topic has one of these stems in it or, failing that, for its predicate. */
export interface Wanted {
  readonly stems: readonly string[];
  readonly predicates: readonly Predicate[];
}

/** The facts at either end of which these entities or values are, of any period. Over a limit, the newest are kept. */
export async function factsAround(
  tx: ScopeTransaction,
  keys: readonly string[],
  { stems, predicates, knownAt }: Wanted & { knownAt?: Instant },
  limits: { wanted: number; others: number },
): Promise<StoredFact[]> {
  const types = [...PREDICATE_NAMES.map(typeOf), ...(knownAt === undefined ? [] : [PAST_BELIEF])];
  const rows = await tx.list<BeliefRow>(cypher("facts-around", { types }), {
    // In one map, because Neo4j plans a query anew for each mix of its parameters' types and sizes.
    filter: { keys, stems, predicates, ...limits },
    knownAt: optionalDatetime(knownAt),
  });
  return rows.map(beliefOf).filter((belief): belief is StoredFact => isFact(belief));
}

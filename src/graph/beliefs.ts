import { PREDICATE_NAMES, type Predicate } from "../../predicates/index.js";
import { type Belief, type FactStatus, type HeldBelief, type Instant, isFact, SYMMETRIC } from "../timeline/index.js";
import { type BeliefRow, beliefOf, edgeOf, familyIdOf, fingerprintOf, type StoredBelief } from "./belief-rows.js";
import { CHALLENGER, cypher, PAST_BELIEF, typeOf } from "./cypher.js";
import type { ScopeTransaction, WriteTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

/** An entity with more facts than this is a hub. Its facts are found by index, and never all read. */
export const HUB = 300;

export type StoredFact = StoredBelief & HeldBelief;
export type Direction = "out" | "in" | "both";

export interface BeliefFilter {
  /** Resolved keys to start from; without them, the whole scope. */
  readonly keys?: readonly string[];
  /** Which end of a belief `keys` are at. Either end of a symmetric one counts. Default: "out", the subject. */
  readonly direction?: Direction;
  /** Keys of values to start from, beside the entities in `keys`. */
  readonly valueKeys?: readonly string[];
  /** Keys of which one must be at the other end. */
  readonly otherKeys?: readonly string[];
  readonly predicates?: readonly Predicate[];
  readonly topic?: string;
  readonly asOf?: Instant;
  readonly knownAt?: Instant;
  readonly endsAfter?: Instant;
  readonly beginsBefore?: Instant;
  /** The status at `knownAt`, or now. */
  readonly status?: FactStatus;
  readonly after?: { readonly from: Instant; readonly id: string };
  readonly limit?: number;
}

/** Oldest first. */
export async function findBeliefs(
  tx: ScopeTransaction,
  kinds: readonly Belief["kind"][],
  filter: BeliefFilter,
): Promise<StoredBelief[]> {
  const { keys, direction = "out", predicates = PREDICATE_NAMES, otherKeys, topic, status, knownAt, after } = filter;
  const symmetric = predicates.filter((predicate) => SYMMETRIC.includes(predicate));
  const outgoing = direction === "in" ? symmetric : predicates;
  const incoming = direction === "out" ? symmetric : predicates;
  const typesOf = (wanted: readonly Predicate[]): string[] =>
    wanted.length === 0
      ? []
      : [
          ...(kinds.includes("fact") ? wanted.map(typeOf) : []),
          ...(kinds.includes("challenger") ? [CHALLENGER] : []),
          ...(knownAt === undefined ? [] : [PAST_BELIEF]),
        ];
  const familyIds = familyIdsOf(tx.scope, filter);
  const query = cypher(familyIds ? "beliefs-in-families" : keys ? "beliefs-around" : "beliefs-in-scope", {
    outgoing: typesOf(outgoing),
    incoming: typesOf(incoming),
  });
  const rows = await tx.list<BeliefRow>(query, {
    // In one map, because Neo4j plans a query anew for each mix of its parameters' types and sizes.
    filter: {
      ...{ kinds, outgoing, incoming, keys, familyIds, otherKeys, topic, status },
      valueKeys: filter.valueKeys ?? [],
      asOf: optionalDatetime(filter.asOf),
      knownAt: optionalDatetime(knownAt),
      endsAfter: optionalDatetime(filter.endsAfter),
      beginsBefore: optionalDatetime(filter.beginsBefore),
      afterFrom: optionalDatetime(after?.from),
      afterId: after?.id,
    },
    now: datetime(knownAt ?? tx.now),
    limit: filter.limit ?? 2 ** 30,
  });
  return rows.map(beliefOf);
}

/** The ids of the families that hold all that the filter asks for, if it is one that their index can answer. */
function familyIdsOf(scope: string, filter: BeliefFilter): string[] | undefined {
  const { keys, direction = "out", predicates: [predicate, other] = [], asOf, knownAt } = filter;
  const isOneWay = predicate && !other && direction === "out" && !SYMMETRIC.includes(predicate);
  if (!isOneWay || asOf === undefined || knownAt !== undefined) return undefined;
  return keys?.map((key) => familyIdOf(scope, key, predicate));
}

export async function findFacts(tx: ScopeTransaction, filter: BeliefFilter): Promise<StoredFact[]> {
  return (await findBeliefs(tx, ["fact"], filter)).filter((belief): belief is StoredFact => isFact(belief));
}

/** For each subject, the `limit` facts that were stated last, of those that were not over `at` a time. A subject has
 * one of `keys`, or a name that begins with one of `forms`. */
export async function latestFacts(
  tx: ScopeTransaction,
  wanted: {
    keys: readonly string[];
    forms: readonly string[];
    predicates: readonly Predicate[];
    at: Instant;
    limit: number;
  },
): Promise<StoredFact[]> {
  const { keys, forms, predicates, at, limit } = wanted;
  const list = <Row>(query: string, given: object): Promise<Row[]> =>
    tx.list(cypher(query, { types: predicates.map(typeOf) }), { given, limit, at: datetime(at), most: HUB });
  const subjects = await list<{ hub: string | null; beliefs: BeliefRow[] }>("slots-in-use", { keys, forms });
  const hubs = subjects.flatMap(({ hub }) =>
    hub === null ? [] : [predicates.map((predicate) => familyIdOf(tx.scope, hub, predicate))],
  );
  const rows = subjects.flatMap(({ beliefs }) => beliefs);
  if (hubs.length > 0) rows.push(...(await list<BeliefRow>("hub-slots-in-use", { hubs })));
  return rows.map(beliefOf).filter((belief): belief is StoredFact => isFact(belief));
}

export interface Difference<Stored extends Belief = StoredBelief> {
  readonly withdrawn: readonly Stored[];
  readonly added: readonly Belief[];
}

export function differenceOf<Stored extends Belief>(
  stored: readonly Stored[],
  derived: readonly Belief[],
): Difference<Stored> {
  const without = <Item extends Belief>(beliefs: readonly Item[], others: readonly Belief[]): Item[] => {
    const fingerprints = new Set(others.map(fingerprintOf));
    return beliefs.filter((belief) => !fingerprints.has(fingerprintOf(belief)));
  };
  if (stored.length === 0) return { withdrawn: [], added: derived };
  return { withdrawn: without(stored, derived), added: without(derived, stored) };
}

/** Moves what is no longer believed to `PAST_BELIEF`, and adds what now is. */
export function reviseBeliefs(tx: WriteTransaction, { withdrawn, added }: Difference): void {
  if (withdrawn.length + added.length === 0) return;
  const supersededAt = new Map(withdrawn.map((belief) => [belief.id, belief.supersededAt]));
  tx.send(cypher("revise-beliefs"), {
    recordedAt: datetime(tx.now),
    withdrawn: withdrawn.map(({ element }) => element),
    added: added.map((belief) =>
      edgeOf(tx.scope, belief, {
        recordedAt: tx.now,
        supersededAt: isFact(belief) && belief.supersededBy ? (supersededAt.get(belief.id) ?? tx.now) : null,
      }),
    ),
  });
}

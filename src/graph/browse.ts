import { PREDICATE_NAMES, type Predicate } from "../../predicates/index.js";
import { type Instant, isFact, SYMMETRIC } from "../timeline/index.js";
import { type BeliefRow, beliefOf, type StoredBelief } from "./belief-rows.js";
import type { StoredFact } from "./beliefs.js";
import { CHALLENGER, cypher, PAST_BELIEF, typeOf } from "./cypher.js";
import type { Entity } from "./entities.js";
import type { Episode } from "./episodes.js";
import type { ScopeTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

/** Where an entity stands in the order of names. */
export interface Position {
  readonly nameKey: string;
  readonly key: string;
}

export interface EntityWithFacts {
  readonly entity: Entity & Position;
  readonly facts: StoredFact[];
}

type EntityRow = Pick<EntityWithFacts, "entity"> & { beliefs: BeliefRow[] };

const typesAt = (knownAt?: Instant, predicates: readonly Predicate[] = PREDICATE_NAMES): string[] => [
  ...predicates.map(typeOf),
  ...(knownAt === undefined ? [] : [PAST_BELIEF]),
];

export function factsIn(rows: readonly BeliefRow[]): StoredFact[] {
  return rows.map(beliefOf).filter((belief): belief is StoredFact => isFact(belief));
}

const withFacts = ({ entity, beliefs }: EntityRow): EntityWithFacts => ({ entity, facts: factsIn(beliefs) });

/** The next entities by name that are the subject of a fact at `asOf`. */
export async function subjectsAfter(
  tx: ScopeTransaction,
  after: Position,
  { asOf, knownAt, ...limits }: { asOf: Instant; knownAt?: Instant; limit: number; factsEach: number },
): Promise<EntityWithFacts[]> {
  const parameters = {
    after,
    asOf: datetime(asOf),
    knownAt: optionalDatetime(knownAt),
    symmetric: SYMMETRIC,
    ...limits,
  };
  const query = cypher("overview", { types: typesAt(knownAt), symmetric: typesAt(knownAt, SYMMETRIC) });
  return (await tx.run<EntityRow>(query, parameters)).map(withFacts);
}

/** Each with up to `limit` facts, at either end and of any period. */
export async function sampleEntities(
  tx: ScopeTransaction,
  keys: readonly string[],
  limit: number,
): Promise<EntityWithFacts[]> {
  return (await tx.run<EntityRow>(cypher("entity-samples", { types: typesAt() }), { keys, limit })).map(withFacts);
}

export async function factOfEntity(
  tx: ScopeTransaction,
  key: string,
  id: string,
  knownAt?: Instant,
): Promise<StoredFact | undefined> {
  const query = cypher("fact-of-entity", { types: typesAt(knownAt) });
  return factsIn(await tx.list<BeliefRow>(query, { key, id, knownAt: optionalDatetime(knownAt) }))[0];
}

export async function beliefsOfEntity(
  tx: ScopeTransaction,
  key: string,
  { knownAt, limit }: { knownAt?: Instant; limit: number },
): Promise<StoredBelief[]> {
  const query = cypher("entity-beliefs", { types: [...typesAt(knownAt), CHALLENGER] });
  const times = { now: datetime(knownAt ?? tx.now), knownAt: optionalDatetime(knownAt) };
  return (await tx.list<BeliefRow>(query, { key, symmetric: SYMMETRIC, limit, ...times })).map(beliefOf);
}

/** The latest times at which a belief about it was recorded or revised, newest first. */
export function recordTimesOfEntity(tx: ScopeTransaction, key: string, limit: number): Promise<Instant[]> {
  return tx.list(cypher("entity-record-times"), { key, limit });
}

/** Newest first. */
export function episodesMentioning(tx: ScopeTransaction, keys: readonly string[], limit: number): Promise<Episode[]> {
  return tx.list(cypher("entity-episodes"), { keys, limit });
}

/** What this write has done to the facts of these entities. */
export async function revisedFacts(
  tx: ScopeTransaction,
  keys: readonly string[],
): Promise<{ withdrawn: StoredFact[]; added: StoredFact[] }> {
  const rows = await tx.run<{ belief: BeliefRow; isAdded: boolean }>(cypher("facts-revised"), {
    keys,
    now: datetime(tx.now),
  });
  const those = (added: boolean): StoredFact[] =>
    factsIn(rows.filter(({ isAdded }) => isAdded === added).map(({ belief }) => belief));
  return { withdrawn: those(false), added: those(true) };
}

import { PREDICATE_NAMES, PREDICATES, type Predicate } from "../../../predicates/index.js";
import { unique, uniqueBy } from "../../collections.js";
import { FAMILIES, type Instant, type Period, SYMMETRIC } from "../../timeline/index.js";
import { type BeliefRow, beliefOf, familyIdOf, type StoredBelief } from "../belief-rows.js";
import { HUB } from "../beliefs.js";
import type { Parameters } from "../connection.js";
import { CHALLENGER, cypher, PAST_BELIEF, typeOf } from "../cypher.js";
import type { ScopeTransaction } from "../scope.js";
import { datetime, optionalDatetime } from "../values.js";

export interface SearchTimes {
  /** `asOf`, or the present. */
  readonly at: Instant;
  /** The time asked about. Where there is too much to return, what held then comes first. */
  readonly window: Period;
  /** Beliefs that were over by then are not wanted. */
  readonly after: Instant;
  readonly knownAt?: Instant;
}

export interface Slot {
  readonly predicate: Predicate;
  readonly topic: string | null;
}

/** What makes a fact fit a question: its predicate, its slot, or a stem in its names or topic. */
export interface Fit {
  readonly predicates: readonly Predicate[];
  readonly slots: readonly Slot[];
  readonly stems: readonly string[];
}

/** Some slots and objects of one subject. */
export interface SpokenOf {
  readonly key: string;
  readonly slots: readonly Slot[];
  readonly objects: readonly string[];
}

const FACT_TYPES = PREDICATE_NAMES.map(typeOf);
const BELIEF_TYPES = [...FACT_TYPES, CHALLENGER];
const TOPIC_TYPES = PREDICATE_NAMES.filter((name) => PREDICATES[name].values === "one per topic").map(typeOf);
/** The facts of a hub that are read from one family or slot. */
const HUB_BREADTH = 200;
/** A claim whose fact is cut off counts as overruled, so the limit can hide text but never lets a stale claim through. */
const MOST_EVIDENCE = 2000;

/** For each of `keys`, the `limit` facts of each predicate in each direction that fit best. */
export async function factsAround(
  tx: ScopeTransaction,
  times: SearchTimes,
  { keys, slots, stems, limit }: Fit & { keys: readonly string[]; limit: number },
): Promise<StoredBelief[]> {
  const hubs = await hubsAmong(tx, times, keys);
  const wanted = { keys, hubs, stems, limit, topics: slots.flatMap(({ topic }) => topic ?? []) };
  const ofHubs = (): Promise<StoredBelief[]>[] => [
    search(tx, cypher("search-hub-step", { types: FACT_TYPES }), times, {
      ...wanted,
      families: hubs.flatMap((key) => familiesOf(tx, key)),
      afters: unique([times.after, times.window.from, times.at]).map(datetime),
      breadth: HUB_BREADTH,
    }),
    inSlotsOfHubs(
      tx,
      times,
      hubs.map((key) => ({ key, slots })),
    ),
  ];
  return merged([
    search(tx, cypher("search-step", { types: withPast(FACT_TYPES, times) }), times, wanted),
    ...(hubs.length > 0 ? ofHubs() : []),
  ]);
}

/** Of `breadth` facts of the scope, the `limit` that fit best. */
export function factsThatFit(
  tx: ScopeTransaction,
  times: SearchTimes,
  wanted: Omit<Fit, "slots"> & { breadth: number; limit: number },
): Promise<StoredBelief[]> {
  return search(tx, cypher("search-facts", { types: withPast(FACT_TYPES, times) }), times, { ...wanted });
}

/** The beliefs that `subjects` speak of, and those of theirs that lasted past `oldest` and whose value is in `text`. */
export async function evidenceOn(
  tx: ScopeTransaction,
  times: SearchTimes,
  subjects: readonly SpokenOf[],
  { text, oldest }: { text: string; oldest: Instant } = { text: "", oldest: times.after },
): Promise<StoredBelief[]> {
  if (subjects.length === 0) return [];
  const hubs = await hubsAmong(tx, times, unique(subjects.map(({ key }) => key)));
  const shared = { text, oldest: datetime(oldest), limit: MOST_EVIDENCE };
  const ofHubs = (own: readonly SpokenOf[]): Promise<StoredBelief[]>[] => [
    inSlotsOfHubs(tx, times, own),
    search(tx, cypher("search-hub-values", { types: BELIEF_TYPES }), times, {
      ...shared,
      at: datetime(times.at),
      subjects: own.map(({ key, objects }) => ({ key, objects, families: familiesOf(tx, key) })),
    }),
  ];
  const query = cypher("search-evidence", {
    types: withPast(BELIEF_TYPES, times),
    symmetricTypes: withPast([...SYMMETRIC.map(typeOf), CHALLENGER], times),
  });
  return merged([
    search(tx, query, times, {
      ...shared,
      hubs,
      symmetric: SYMMETRIC,
      subjects: subjects.map(({ slots, ...subject }) => ({ ...subject, slots: unique(slots.map(slotKeyOf)) })),
    }),
    ...(hubs.length > 0 ? ofHubs(subjects.filter(({ key }) => hubs.includes(key))) : []),
  ]);
}

export function slotKeyOf({ predicate, topic }: Slot): string {
  return `${predicate}|${topic ?? ""}`;
}

/** What was once believed has no index, so under `knownAt` every entity is read whole. */
async function hubsAmong(tx: ScopeTransaction, { knownAt }: SearchTimes, keys: readonly string[]): Promise<string[]> {
  return knownAt === undefined
    ? tx.list(cypher("search-hubs", { types: FACT_TYPES }), { given: { keys }, most: HUB })
    : [];
}

function inSlotsOfHubs(
  tx: ScopeTransaction,
  times: SearchTimes,
  hubs: readonly Pick<SpokenOf, "key" | "slots">[],
): Promise<StoredBelief[]> {
  const slots = hubs.flatMap(({ key, slots }) =>
    uniqueBy(slots, slotKeyOf).map(({ predicate, topic }) => ({ family: familyIdOf(tx.scope, key, predicate), topic })),
  );
  const query = cypher("search-hub-slots", { types: BELIEF_TYPES, topicTypes: [...TOPIC_TYPES, CHALLENGER] });
  // A slot with a long past has more periods than the limit, and the present one must not be among those cut off.
  return merged(
    unique([times.after, times.at]).map((after) =>
      search(tx, query, { ...times, after }, { slots, limit: HUB_BREADTH }),
    ),
  );
}

function familiesOf({ scope }: ScopeTransaction, key: string): string[] {
  return FAMILIES.map((family) => familyIdOf(scope, key, family));
}

function withPast(types: readonly string[], { knownAt }: SearchTimes): readonly string[] {
  return knownAt === undefined ? types : [...types, PAST_BELIEF];
}

async function merged(searches: readonly Promise<StoredBelief[]>[]): Promise<StoredBelief[]> {
  return uniqueBy((await Promise.all(searches)).flat(), ({ element }) => element);
}

async function search(
  tx: ScopeTransaction,
  query: string,
  { window, after, knownAt }: SearchTimes,
  { limit, breadth, oldest, at, ...given }: Parameters,
): Promise<StoredBelief[]> {
  const rows = await tx.run<{ belief: BeliefRow }>(query, {
    // Lists and texts go in one map, because Neo4j plans a query anew for each mix of its parameters' sizes.
    ...{ given, limit, breadth, oldest, at },
    from: datetime(window.from),
    to: datetime(window.to),
    after: datetime(after),
    knownAt: optionalDatetime(knownAt),
  });
  return rows.map(({ belief }) => beliefOf(belief));
}

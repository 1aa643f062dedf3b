import { PREDICATE_NAMES, PREDICATES, type Predicate, type PredicateSpec } from "../../predicates/index.js";
import { BEGINNING, type Claim, familyOf, type Instant, NEVER } from "../timeline/index.js";
import { type BeliefRow, beliefOf, familyIdOf, type StoredBelief } from "./belief-rows.js";
import { type LoggedClaim, selectClaims } from "./claims.js";
import { CHALLENGER, cypher, typeOf } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

/** Some of one subject's beliefs in one family. With no topics and no objects it is all of a single-valued one's. */
export interface SlotFilter {
  readonly subjectKey: string;
  readonly predicate: Predicate;
  readonly topics?: readonly string[];
  /** Of the beliefs that have no topic. */
  readonly objects?: readonly string[];
  /** The first and the last instant at which they may end. */
  readonly ends?: readonly [Instant, Instant];
  /** Only if this is the latest word on its subject and family. */
  readonly latest?: Pick<Claim, "id" | "eventTime">;
}

const typesWhere = (fits: (spec: PredicateSpec) => unknown): string[] => [
  ...PREDICATE_NAMES.filter((name) => !PREDICATES[name].symmetric && fits(PREDICATES[name])).map(typeOf),
  CHALLENGER,
];
const TYPES = {
  singleTypes: typesWhere(({ values }) => values !== "many"),
  topicTypes: typesWhere(({ values }) => values === "one per topic"),
  manyTypes: typesWhere(({ values, manyWithoutTopic }) => values === "many" || manyWithoutTopic),
};

/** For each filter its beliefs, or nothing if its `latest` is not. One statement, whatever the families. */
export async function beliefsInSlots(
  tx: ScopeTransaction,
  filters: readonly SlotFilter[],
): Promise<(StoredBelief[] | undefined)[]> {
  if (filters.length === 0) return [];
  const slots = filters.map(
    ({ subjectKey, predicate, topics, objects, latest, ends = [BEGINNING, NEVER] }, position) => ({
      ...{ position, subjectKey, topics, objects, isWhole: !topics && !objects },
      ...{ family: familyOf(predicate), familyId: familyIdOf(tx.scope, subjectKey, predicate) },
      ...{ endsFrom: datetime(ends[0]), endsBy: datetime(ends[1]) },
      keys: latest ? tx.naming().spellings(subjectKey) : [],
      claimId: latest?.id,
      eventTime: optionalDatetime(latest?.eventTime),
    }),
  );
  type Row = { position: number; beliefs: BeliefRow[] };
  const rows = await tx.run<Row>(cypher("slot-beliefs", TYPES), { given: { slots } });
  // A replay knows only the claims' spellings, and a short cut must give the same edges.
  const asClaimed = (row: BeliefRow): StoredBelief =>
    beliefOf({ ...row, object: { ...row.object, name: row.spelling } });
  const found = new Map(rows.map(({ position, beliefs }) => [position, beliefs.map(asClaimed)]));
  return filters.map((_, position) => found.get(position));
}

/** A subject's claims in a family, under all its names: those in these branches, or in any that begins with a prefix. */
export function claimsInBranches(
  tx: ScopeTransaction,
  { subject, predicate }: Pick<Claim, "subject" | "predicate">,
  { branches, prefixes = [] }: { branches: readonly string[]; prefixes?: readonly string[] },
): Promise<LoggedClaim[]> {
  const given = { keys: tx.naming().spellings(subject.key), family: familyOf(predicate), branches, prefixes };
  return selectClaims(tx, "claims-in-branches", { given });
}

/** Claims of one `simpleRank`: in a branch, the nearest on each side of a time; or one of any branch with a prefix. */
export type Seek = { rank: number } & ({ branch: string } | { prefix: string });

export function claimsAround(
  tx: ScopeTransaction,
  { subject, predicate }: Pick<Claim, "subject" | "predicate">,
  { seeks, time, limit }: { seeks: readonly Seek[]; time: Instant; limit: number },
): Promise<LoggedClaim[]> {
  const keys = tx.naming().spellings(subject.key);
  const timed = seeks.map((seek) => ({ ...seek, until: datetime(time) }));
  return selectClaims(tx, "claims-around", { given: { keys, family: familyOf(predicate), seeks: timed }, limit });
}

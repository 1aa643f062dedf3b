import { z } from "zod";
import type { Predicate } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import { FactlineError } from "../errors.js";
import { beliefsOfEntity, episodesMentioning, recordTimesOfEntity } from "../graph/browse.js";
import { findEpisodes } from "../graph/find.js";
import {
  entitiesByKey,
  findBeliefs,
  findFacts,
  type ScopeTransaction,
  type StoredBelief,
  type StoredFact,
} from "../graph/index.js";
import { LIMITS } from "../limits.js";
import { contestsOf } from "../review/disputes.js";
import { resolveEntity } from "../scope/context.js";
import { type Fact, factOf } from "../scope/facts.js";
import { entity, instantOf, time } from "../scope/fields.js";
import {
  hasOwnKey,
  type Instant,
  isFact,
  isKnown,
  isoOf,
  NEVER,
  overlap,
  SELF,
  shownName,
  type Term,
} from "../timeline/index.js";
import { type EntitySummary, entitySummaryOf, type NoteSummary, noteSummaryOf } from "./summaries.js";

const DEFAULT_LIMIT = 200;
const MOST_CHANGES = 1000;
const KIN: readonly Predicate[] = ["parent_of", "sibling_of", "partner_of"];
const FAMILY = { steps: 3, ties: 100 };

export const inspectEntitySchema = z.strictObject({
  entity,
  knownAt: time.optional().describe("Give its facts as the memory had them at this time."),
  limit: z.int().min(1).max(LIMITS.pageSize).optional().describe("The most facts, and notes. Default: 200."),
});
export type EntityQuery = z.input<typeof inspectEntitySchema>;

export interface DisputedFact extends Fact {
  /** When a rival held beside it, or it kept a challenger out. */
  disputed: { from: string; to: string | null }[];
}

export interface EntityDetails extends EntitySummary {
  /** The memory's present. */
  now: string;
  /** The names that stand for it. Each is joined `to` it, or to another of them. */
  aliases: { name: string; key?: string; to: { name: string; key?: string }; automatic: boolean }[];
  /** At either end and of any period: its own first, and of those the ones that are not over. */
  facts: DisputedFact[];
  /** The ties of kin within three steps of it. */
  family: Fact[];
  /** Those that name it, newest first. */
  notes: NoteSummary[];
  /** The latest 1,000 record times at which its facts changed, oldest first. */
  changes: string[];
  /** Whether `limit` cut the facts, and the notes. */
  more: { facts: boolean; notes: boolean };
}

export async function inspectEntity(
  tx: ScopeTransaction,
  { limit = DEFAULT_LIMIT, ...query }: z.output<typeof inspectEntitySchema>,
): Promise<EntityDetails> {
  const knownAt = instantOf(query.knownAt);
  const term = resolveEntity(tx, query.entity, knownAt);
  const { key } = term;
  const spellings = tx.naming(knownAt).spellings(key);
  const [node] = await entitiesByKey(tx, [key]);
  if (!node) throw new FactlineError("not_found", `The scope "${tx.scope}" has no entity "${shownName(term)}".`);

  const [beliefs, changes, mentions, naming] = await Promise.all([
    beliefsOfEntity(tx, key, { knownAt, limit: limit + 1 }),
    recordTimesOfEntity(tx, key, MOST_CHANGES),
    episodesMentioning(tx, spellings, limit + 1),
    // A note that gave no claim has only the name, which cannot tell namesakes apart.
    hasOwnKey(node) || key === SELF.key ? [] : findEpisodes(tx, node.name, limit + 1),
  ]);
  const shown = beliefs.slice(0, limit);
  const disputesOver = await disputesAmong(tx, beliefs, knownAt);
  const hasKin = beliefs.some(({ predicate }) => KIN.includes(predicate));
  const notes = uniqueBy([...mentions, ...naming], ({ noteId }) => noteId).sort((a, b) => b.eventTime - a.eventTime);
  const at = knownAt ?? tx.now;
  return {
    ...entitySummaryOf(node),
    now: isoOf(tx.now),
    aliases: otherNames(tx, node, spellings),
    facts: shown.flatMap((belief) =>
      isFact(belief) ? [{ ...factOf(belief, at, key), disputed: disputesOver(belief) }] : [],
    ),
    family: hasKin ? (await familyAround(tx, key, knownAt)).map((fact) => factOf(fact, at)) : [],
    notes: notes.slice(0, limit).map(noteSummaryOf),
    changes: changes.reverse().map(isoOf),
    more: { facts: beliefs.length > limit, notes: notes.length > limit },
  };
}

async function disputesAmong(
  tx: ScopeTransaction,
  beliefs: readonly StoredBelief[],
  knownAt?: Instant,
): Promise<(fact: StoredFact) => DisputedFact["disputed"]> {
  // A partnership can be challenged at its other end.
  const keys = beliefs.flatMap((tie) => (tie.predicate === "partner_of" ? [tie.subject.key, tie.object.key] : []));
  const far =
    keys.length > 0 ? await findBeliefs(tx, ["challenger"], { keys, predicates: ["partner_of"], knownAt }) : [];
  const challengers = uniqueBy([...beliefs, ...far], ({ id }) => id).filter((belief) => !isFact(belief));
  const byContest = groupBy(
    challengers.flatMap((challenger) => contestsOf(challenger).map((contest) => ({ contest, challenger }))),
    ({ contest }) => contest,
  );
  return (fact) => {
    const own = contestsOf(fact).flatMap((contest) => byContest.get(contest) ?? []);
    return [...fact.conflicts, ...unique(own.map(({ challenger }) => challenger))]
      .filter((period) => overlap(period, fact))
      .map(({ from, to }) => ({ from: isoOf(from), to: to === NEVER ? null : isoOf(to) }));
  };
}

function otherNames(tx: ScopeTransaction, root: Term, spellings: readonly string[]): EntityDetails["aliases"] {
  const aliases = tx.aliases.filter(
    (alias) => alias.kind === "entity" && isKnown(alias) && spellings.includes(alias.from.key),
  );
  // "Edda's wife" has an alias, and a key, for each day on which it was said.
  const names = aliases.map(({ from, to, automatic = false }) => ({
    name: from.name,
    ...(hasOwnKey(from) && !automatic && { key: from.key }),
    to: { name: to.name, ...(hasOwnKey(to) && { key: to.key }) },
    automatic,
  }));
  return uniqueBy(names, ({ name, key }) => key ?? name).filter(
    ({ name, key }) => name !== root.name || key !== undefined || hasOwnKey(root),
  );
}

async function familyAround(tx: ScopeTransaction, key: string, knownAt?: Instant): Promise<StoredFact[]> {
  const ties = new Map<string, StoredFact>();
  const reached = new Set([key]);
  let keys = [key];
  for (let step = 0; step < FAMILY.steps && keys.length > 0 && ties.size < FAMILY.ties; step++) {
    const found = await findFacts(tx, { keys, direction: "both", predicates: KIN, knownAt, limit: FAMILY.ties });
    for (const tie of found) ties.set(tie.id, tie);
    keys = unique(found.flatMap(({ subject, object }) => [subject.key, object.key])).filter((end) => !reached.has(end));
    for (const end of keys) reached.add(end);
  }
  return [...ties.values()].slice(0, FAMILY.ties);
}

import { PREDICATES } from "../../predicates/index.js";
import { unique, uniqueBy } from "../collections.js";
import { differenceOf, type ScopeTransaction } from "../graph/index.js";
import { beliefsInSlots, claimsAround, type Seek, type SlotFilter } from "../graph/slots.js";
import {
  append,
  beginningOf,
  type Claim,
  insert,
  isSingleValued,
  NEIGHBOURS,
  NEVER,
  type Neighbourhood,
  NOT_SIMPLE,
  objectBranch,
  RANKS,
  simpleRankOf,
  spanOf,
  TRUNK,
  topicBranch,
} from "../timeline/index.js";
import type { Replay } from "./replay.js";

const SIMPLE_RANKS = [NOT_SIMPLE, ...unique(Object.values(RANKS).map(({ rank }) => rank))];

/** For those of these plain claims that are the latest word. It reads a slot's open beliefs, however long its past. */
export async function appendAll(tx: ScopeTransaction, claims: readonly Claim[]): Promise<Replay[]> {
  const filters = claims.map((claim): SlotFilter => ({ ...slotOf(claim), ends: [NEVER, NEVER], latest: claim }));
  const open = await beliefsInSlots(tx, filters);
  return claims.flatMap((claim, index) => {
    const stored = open[index];
    const beliefs = stored && append(tx.scope, stored, claim);
    if (!stored || !beliefs) return [];
    const held = beliefs.filter(
      ({ to, predicate, object }) => to === NEVER && predicate === claim.predicate && object.key === claim.object?.key,
    );
    const own = held.filter(({ topic }) => claim.topic === null || topic === claim.topic);
    return [{ claims: [claim], stored, derived: { beliefs, support: new Map(own.map(({ id }) => [id, [claim.id]])) } }];
  });
}

/** For a claim that takes turns with its slot's, wherever in time it falls. It reads only its neighbours. */
export async function insertOne(tx: ScopeTransaction, claim: Claim): Promise<Replay | undefined> {
  const inserted = insert(tx.scope, claim, await neighbourhoodOf(tx, claim));
  if (!inserted) return undefined;
  const { withdrawn, added } = differenceOf(inserted.without.beliefs, inserted.with.beliefs);
  // Those that are not over yet are for the verdict.
  const ends = [...unique(withdrawn.map(({ to }) => to)).map((to) => [to, to] as const), [tx.now + 1, NEVER] as const];
  const found = await beliefsInSlots(
    tx,
    ends.map((range) => ({ ...slotOf(claim), ends: range })),
  );
  const { topic } = spanOf(claim);
  const stored = uniqueBy(found.flat(), (belief) => belief?.element).flatMap((belief) =>
    belief?.topic === topic ? belief : [],
  );
  const { withdrawn: kept, added: unknown } = differenceOf(stored, withdrawn);
  if (unknown.length > 0) return undefined;
  return { claims: [claim], stored, derived: { beliefs: [...kept, ...added], support: inserted.with.support } };
}

async function neighbourhoodOf(tx: ScopeTransaction, claim: Claim): Promise<Neighbourhood> {
  const [{ topic }, time, ownRank] = [spanOf(claim), beginningOf(claim), simpleRankOf(claim)];
  const isDefault = topic === (PREDICATES[claim.predicate].defaultTopic ?? null);
  const named = topic === null ? [] : tx.naming().spellings(topic, "topic").map(topicBranch);
  const seeks = SIMPLE_RANKS.flatMap((rank): Seek[] => [
    ...[...named, ...(isDefault || rank === NOT_SIMPLE ? [TRUNK] : [])].map((branch) => ({ rank, branch })),
    { rank, prefix: objectBranch("") },
  ]);
  const found = await claimsAround(tx, claim, { seeks, time, limit: NEIGHBOURS + 1 });
  const claims = tx.naming().apply(found.filter(({ id }) => id !== claim.id));
  // What names no topic and may spread over several is no simple claim of this slot.
  const own = claims.map((other) => (isSingleValued(other) ? other : { ...other, alongside: true }));
  const peers = own.filter((other) => simpleRankOf(other) === ownRank).sort((a, b) => beginningOf(a) - beginningOf(b));
  return {
    earlier: peers.filter((other) => beginningOf(other) <= time).reverse(),
    later: peers.filter((other) => beginningOf(other) > time),
    others: own.filter((other) => simpleRankOf(other) !== ownRank),
  };
}

function slotOf(claim: Claim): SlotFilter {
  const span = spanOf(claim);
  const slot = { subjectKey: claim.subject.key, predicate: claim.predicate };
  if (span.topic !== null) return { ...slot, topics: [span.topic] };
  return isSingleValued(span) ? slot : { ...slot, objects: [claim.object?.key ?? ""] };
}

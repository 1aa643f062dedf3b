import type { Predicate } from "../../predicates/index.js";
import { groupBy, unique } from "../collections.js";
import {
  claimsByObject,
  claimsBySubject,
  type Difference,
  differenceOf,
  openBeliefs,
  reviseBeliefs,
  type ScopeTransaction,
} from "../graph/index.js";
import { append, type Claim, FAMILIES, familyOf, isPlain, NEVER, type Verdict, verdictsOn } from "../timeline/index.js";
import { endsOf, type Replay, replay } from "./replay.js";

/** What has just changed in the log, with names as they were written. */
export interface LogChange {
  readonly added?: readonly Claim[];
  readonly removed?: readonly Claim[];
  /** Whether `added` are the only claims that their notes have made. */
  readonly fromNewNotes?: boolean;
}

/** Brings the edges into line with the log. Returns, by claim id, what each added claim did. */
export async function reconcile(tx: ScopeTransaction, change: LogChange): Promise<Map<string, Verdict>> {
  const added = tx.naming().apply(change.added ?? []);
  const addedIds = new Set(added.map(({ id }) => id));
  const touched = [...added, ...tx.naming().apply(change.removed ?? [])];

  async function replaysOf([family, claims]: [Predicate, Claim[]]): Promise<Replay[]> {
    const appendable = [...groupBy(claims, ({ subject }) => subject.key).values()]
      .filter(
        ([first, ...others]) => change.fromNewNotes && others.length === 0 && addedIds.has(first.id) && isPlain(first),
      )
      .map(([claim]) => claim);
    const appended = await appendAll(tx, family, appendable);
    const done = new Set(appended.flatMap(({ claims }) => claims));
    const rest = claims.filter((claim) => !done.has(claim));
    if (rest.length === 0) return appended;
    const atHand = rest.filter(({ id }) => addedIds.has(id));
    return [...appended, ...(await replay(tx, family, unique(rest.flatMap(endsOf)), atHand))];
  }

  // Families do not affect each other, so their queries share round trips.
  const replays = await Promise.all([...groupBy(touched, ({ predicate }) => familyOf(predicate))].map(replaysOf));
  const verdicts = new Map<string, Verdict>();
  const differences: Difference[] = [];
  for (const { claims, stored, derived } of replays.flat()) {
    differences.push(differenceOf(stored, derived.beliefs));
    const verdictOn = verdictsOn(stored, derived, tx.now);
    for (const claim of claims) if (addedIds.has(claim.id)) verdicts.set(claim.id, verdictOn(claim));
  }
  reviseBeliefs(tx, {
    withdrawn: differences.flatMap(({ withdrawn }) => withdrawn),
    added: differences.flatMap(({ added }) => added),
  });
  return verdicts;
}

/** Derives again every belief that names one of these entities, as is needed when what the names stand for changes. */
export async function reconcileAround(tx: ScopeTransaction, keys: readonly string[]): Promise<void> {
  const claims = [...(await claimsBySubject(tx, keys, FAMILIES)), ...(await claimsByObject(tx, keys, FAMILIES))];
  for (const [family, own] of groupBy(claims, ({ predicate }) => familyOf(predicate))) {
    const replays = await replay(tx, family, unique([...keys, ...own.flatMap(endsOf)]));
    const beliefs = replays.flatMap(({ derived }) => derived.beliefs);
    reviseBeliefs(
      tx,
      differenceOf(
        replays.flatMap(({ stored }) => stored),
        beliefs,
      ),
    );
  }
}

/** The short cut, for those of the claims that it fits. It reads open-ended beliefs only, however long the slot's past. */
async function appendAll(tx: ScopeTransaction, family: Predicate, claims: readonly Claim[]): Promise<Replay[]> {
  const open = await openBeliefs(tx, family, claims);
  return claims.flatMap((claim) => {
    const stored = open.get(claim.id);
    const beliefs = stored && append(tx.scope, stored, claim);
    if (!stored || !beliefs) return [];
    const held = beliefs.filter(
      ({ to, predicate, object }) => to === NEVER && predicate === claim.predicate && object.key === claim.object?.key,
    );
    const own = held.filter(({ topic }) => claim.topic === null || topic === claim.topic);
    return [{ claims: [claim], stored, derived: { beliefs, support: new Map(own.map(({ id }) => [id, [claim.id]])) } }];
  });
}

import type { Predicate } from "../../predicates/index.js";
import { groupBy, unique } from "../collections.js";
import {
  type Difference,
  differenceOf,
  openBeliefs,
  reviseBeliefs,
  type ScopeTransaction,
  type WriteTransaction,
} from "../graph/index.js";
import { append, type Claim, familyOf, isPlain, NEVER, type Verdict, verdictsOn } from "../timeline/index.js";
import { endsOf, type Replay, replay } from "./replay.js";

export interface EdgeChange {
  /** With names as they were written. */
  readonly added: readonly Claim[];
  readonly removed: readonly Claim[];
  /** The entities that an alias has just joined or parted, and the claims that it reaches. */
  readonly renamed: { readonly keys: readonly string[]; readonly claims: readonly Claim[] };
  readonly fromNewNotes: boolean;
}

/** Brings the edges into line with the claims. Returns, by claim id, what each added claim did. */
export async function reviseEdges(tx: WriteTransaction, change: EdgeChange): Promise<Map<string, Verdict>> {
  const { renamed, fromNewNotes } = change;
  const added = tx.naming().apply(change.added);
  const addedIds = new Set(added.map(({ id }) => id));
  // The renamed ones keep their names as written: an alias can make one a tie of a person to themself.
  const touched = [...added, ...tx.naming().apply(change.removed), ...renamed.claims];
  const isAtHand = new Set<Claim>(added);

  async function replaysOf([family, claims]: [Predicate, Claim[]]): Promise<Replay[]> {
    const appendable = [...groupBy(claims, ({ subject }) => subject.key).values()]
      .filter(([first, ...others]) => others.length === 0 && isAtHand.has(first) && isPlain(first))
      .map(([claim]) => claim);
    const appended = await appendAll(tx, family, fromNewNotes && renamed.claims.length === 0 ? appendable : []);
    const done = new Set(appended.flatMap(({ claims }) => claims));
    const rest = claims.filter((claim) => !done.has(claim));
    if (rest.length === 0) return appended;
    const atHand = rest.filter((claim) => isAtHand.has(claim));
    return [...appended, ...(await replay(tx, family, unique([...renamed.keys, ...rest.flatMap(endsOf)]), atHand))];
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

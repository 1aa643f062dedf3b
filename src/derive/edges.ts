import type { Predicate } from "../../predicates/index.js";
import { groupBy, unique } from "../collections.js";
import { type Difference, differenceOf, reviseBeliefs, type WriteTransaction } from "../graph/index.js";
import { type Claim, familyOf, isPlain, takesTurns, type Verdict, verdictsOn } from "../timeline/index.js";
import { replayBranches } from "./branches.js";
import { endsOf, type Replay, replay } from "./replay.js";
import { appendAll, insertOne } from "./short-cuts.js";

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

  const isNarrow = renamed.claims.length === 0 && renamed.keys.length === 0;

  const lone = [...groupBy(touched, ({ subject, predicate }) => `${familyOf(predicate)} ${subject.key}`).values()]
    .filter(([first, other]) => isNarrow && fromNewNotes && !other && isAtHand.has(first))
    .map(([claim]) => claim);
  const appended = await appendAll(tx, lone.filter(isPlain));
  const done = new Set(appended.flatMap(({ claims }) => claims));

  async function replaysOf([family, claims]: [Predicate, [Claim, ...Claim[]]]): Promise<Replay[]> {
    const [first] = claims;
    if (isNarrow && claims.every(({ subject }) => subject.key === first.subject.key)) {
      const inserted = lone.includes(first) && takesTurns(first) ? await insertOne(tx, first) : undefined;
      const narrow = inserted ?? (await replayBranches(tx, claims));
      if (narrow) return [narrow];
    }
    const atHand = claims.filter((claim) => isAtHand.has(claim));
    return replay(tx, family, unique([...renamed.keys, ...claims.flatMap(endsOf)]), atHand);
  }

  // Families do not affect each other, so their queries share round trips.
  const rest = touched.filter((claim) => !done.has(claim));
  const replays = await Promise.all([...groupBy(rest, ({ predicate }) => familyOf(predicate))].map(replaysOf));
  const verdicts = new Map<string, Verdict>();
  const differences: Difference[] = [];
  for (const { claims, stored, derived } of [...appended, ...replays.flat()]) {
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

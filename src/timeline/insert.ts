import { groupBy } from "../collections.js";
import { beginningOf, simpleRankOf } from "./branch.js";
import type { Claim } from "./claim.js";
import { type Timeline, timeline } from "./timeline.js";

/** How many claims of its own rank are looked at on each side of a claim, and of other ranks in all. */
export const NEIGHBOURS = 12;
/** A claim alters the run of one value on each side of it, and those name the runs beyond. One more is a margin. */
const CHANGES_NEEDED = 3;

/** The claims of one slot around a new one. */
export interface Neighbourhood {
  /** Of its own rank, and the nearest first: those that begin no later than it, and those that begin later. */
  readonly earlier: readonly Claim[];
  readonly later: readonly Claim[];
  /** All the rest of the slot, or at least `NEIGHBOURS` of it. */
  readonly others: readonly Claim[];
}

/**
 * The short cut for a late, dated or inferred claim that takes turns with its slot's: what its neighbourhood gives without
 * it and with it. The two differ as the whole slot's timelines do, if each belief that only the first has is one that
 * holds in the whole. Undefined if only a replay can tell.
 */
export function insert(
  scope: string,
  claim: Claim,
  { earlier, later, others }: Neighbourhood,
): { without: Timeline; with: Timeline } | undefined {
  const isAbove = (other: Claim): boolean => simpleRankOf(other) > simpleRankOf(claim);
  if (others.length >= NEIGHBOURS || !others.every(isAbove)) return undefined;
  const sides = [earlier, later].map((side) => side.slice(0, NEIGHBOURS));
  if (!sides.every((side) => side.length < NEIGHBOURS || changesIn(side, claim) >= CHANGES_NEEDED)) return undefined;
  const claims = [...sides.flat(), ...others];
  return { without: timeline(scope, claims), with: timeline(scope, [...claims, claim]) };
}

/** How often all values give way to others. The claim's own instant is left out, and so is the last, which may be cut. */
function changesIn(side: readonly Claim[], claim: Claim): number {
  const apart = side.filter((other) => beginningOf(other) !== beginningOf(claim));
  const instants = [...groupBy(apart, beginningOf).values()].slice(0, -1);
  const sharesValue = (some: readonly Claim[], others: readonly Claim[] = some): boolean =>
    some.some(({ object }) => others.some((other) => other.object?.key === object?.key));
  return instants.filter((claims, index) => !sharesValue(claims, instants[index + 1])).length;
}

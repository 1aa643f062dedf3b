import { PREDICATES } from "../../predicates/index.js";
import { type Claim, RANKS } from "./claim.js";
import type { Instant } from "./instant.js";
import { isSingleValued } from "./opposition.js";

/** The `simpleRank` of a claim that is not simple. */
export const NOT_SIMPLE = -1;
/** The branch of a claim that names neither a topic nor one of many objects. */
export const TRUNK = "";

export const topicBranch = (topic: string): string => `#${topic}`;
export const objectBranch = (key: string): string => `=${key}`;

/** Which part of its subject's family a claim speaks of, so that a write need not read the other parts. */
export function branchOf(claim: Claim): string {
  if (claim.topic !== null) return topicBranch(claim.topic);
  const isOfObject = claim.stance !== "holds" || !isSingleValued(claim);
  return claim.object && isOfObject ? objectBranch(claim.object.key) : TRUNK;
}

export function beginningOf({ validFrom, eventTime }: Claim): Instant {
  return validFrom ?? eventTime;
}

/** A simple claim says that a value has held from one instant, and nothing more. */
export function simpleRankOf(claim: Claim): number {
  const { stance, alongside, ongoing, validTo, precision, eventTime, source } = claim;
  const isSimple = stance === "holds" && !alongside && !ongoing && validTo === null && precision === null;
  return isSimple && beginningOf(claim) <= eventTime ? RANKS[source].rank : NOT_SIMPLE;
}

/** Whether simple claims in its slot just take turns, each until the next. */
export function takesTurns(claim: Claim): boolean {
  const { symmetric, timeless, brief, to } = PREDICATES[claim.predicate];
  const isOrdinary = !(symmetric || timeless || brief || to === "date");
  return isOrdinary && isSingleValued(claim) && simpleRankOf(claim) !== NOT_SIMPLE;
}

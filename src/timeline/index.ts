export { append, horizonOf, isPlain } from "./append.js";
export {
  type Belief,
  FACT_STATUSES,
  type FactStatus,
  factId,
  type HeldBelief,
  isFact,
  type OutrankedBelief,
  statusAt,
} from "./belief.js";
export * from "./branch.js";
export * from "./claim.js";
export * from "./family.js";
export { insert, NEIGHBOURS, type Neighbourhood } from "./insert.js";
export * from "./instant.js";
export * from "./naming.js";
export { denies, isAbout, isSingleValued } from "./opposition.js";
export { spanOf } from "./span.js";
export { type Timeline, timeline } from "./timeline.js";
export { OUTCOMES, type Outcome, type Verdict, verdictsOn } from "./verdict.js";

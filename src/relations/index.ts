export { type NamedTie, tiesBetween } from "./between.js";
export { isKinTie } from "./family.js";
export { follow, joined, startingAt } from "./follow.js";
export * from "./relation.js";
export { crossings, isInConflict, MAX_REACH, type Reached, type Tie, type View } from "./ties.js";

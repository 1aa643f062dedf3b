export * from "./kin.js";
export * from "./predicates.js";
export * from "./slots.js";
export * from "./wording.js";

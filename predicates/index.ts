export * from "./kin.js";
export * from "./predicates.js";

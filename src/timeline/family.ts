import { PREDICATE_NAMES, PREDICATES, type Predicate } from "../../predicates/index.js";

/** A predicate and its opposite are one family, named after the first of them. Claims interact only within a family. */
export function familyOf(predicate: Predicate): Predicate {
  const { opposite = predicate } = PREDICATES[predicate];
  return PREDICATE_NAMES.indexOf(opposite) < PREDICATE_NAMES.indexOf(predicate) ? opposite : predicate;
}

export function membersOf(family: Predicate): Predicate[] {
  const { opposite } = PREDICATES[family];
  return opposite ? [family, opposite] : [family];
}

export const FAMILIES: readonly Predicate[] = PREDICATE_NAMES.filter((predicate) => familyOf(predicate) === predicate);
export const SYMMETRIC: readonly Predicate[] = PREDICATE_NAMES.filter((predicate) => PREDICATES[predicate].symmetric);

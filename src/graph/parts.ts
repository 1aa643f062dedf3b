import { PREDICATE_NAMES, type Predicate } from "../../predicates/index.js";
import { membersOf } from "../timeline/index.js";
import { type LoggedClaim, selectClaims } from "./claims.js";
import type { Parameters } from "./connection.js";
import { CHALLENGER, cypher, PAST_BELIEF, typeOf } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";

/** Some subjects' claims and edges in some families. */
export interface Part {
  readonly keys: readonly string[];
  readonly families: readonly Predicate[];
  /** With `only`: just those that have one of these topics, or objects' keys, and the claims that have none. */
  readonly by?: "topic" | "objectKey";
  readonly only?: readonly string[];
}

/** Retracted claims too. */
export function claimsInPart(tx: ScopeTransaction, part: Part): Promise<LoggedClaim[]> {
  return selectClaims(tx, "claims-in-part", { part });
}

/** Those of the part's claims that were derived from one of `ids`. */
export function derivedClaims(tx: ScopeTransaction, part: Part, ids: readonly string[]): Promise<LoggedClaim[]> {
  return selectClaims(tx, "derived-claims", { part, ids });
}

/** Each subject that has over `most` claims in one of these families, with that family. */
export function largeFamilies(
  tx: ScopeTransaction,
  families: readonly Predicate[],
  most: number,
): Promise<{ key: string; family: Predicate }[]> {
  return tx.run(cypher("large-families"), { families, most });
}

/** All that the part's `only` could list. "" stands for none. */
export function dividersOf(tx: ScopeTransaction, part: Part): Promise<string[]> {
  return tx.list(...edgeQuery("part-dividers", part));
}

export function edgeQuery(name: string, part: Part): [string, Parameters] {
  const predicates = part.families.flatMap(membersOf);
  const types = [...PREDICATE_NAMES.map(typeOf), CHALLENGER, PAST_BELIEF];
  return [cypher(name, { types }), { part, predicates, factTypes: predicates.map(typeOf) }];
}

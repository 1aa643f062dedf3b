import type { Predicate } from "../../predicates/index.js";
import { keyOf, type Term } from "../timeline/index.js";
import { type LoggedClaim, type ReadAs, selectClaims } from "./claims.js";
import { cypher } from "./cypher.js";
import { SUPPLIED } from "./episodes.js";
import type { ScopeTransaction } from "./scope.js";

/** No more are returned of the names that begin alike. */
export const MOST_ALIKE = 50;

export interface LikeName extends Term {
  readonly form: string;
  /** A claim has it from the caller, and not from a reader. */
  readonly isGiven: boolean;
}

/** One way in which the claims use a name. */
export interface NameRole {
  readonly key: string;
  readonly predicate: Predicate;
  readonly end: "subject" | "object";
  readonly readAs: ReadAs | null;
  readonly tiedTo: string | null;
}

/** The entities whose name, whatever their key, is one of `forms` or begins with it. */
export async function namesakesOf(tx: ScopeTransaction, forms: readonly string[]): Promise<Term[]> {
  return forms.length === 0 ? [] : tx.list(cypher("namesakes"), { forms, limit: MOST_ALIKE });
}

export async function likeNames(
  tx: ScopeTransaction,
  forms: readonly { form: string; isWhole: boolean }[],
): Promise<LikeName[]> {
  const about = tx.settings.about && keyOf(tx.settings.about);
  return forms.length === 0 ? [] : tx.run(cypher("like-names"), { forms, about, limit: MOST_ALIKE });
}

export async function nameRoles(tx: ScopeTransaction, keys: readonly string[]): Promise<NameRole[]> {
  return keys.length === 0 ? [] : tx.run(cypher("name-roles"), { keys });
}

/** Those of these topics that a claim has, each with whether a caller gave it. */
export async function topicUses(tx: ScopeTransaction, topics: readonly string[]): Promise<Map<string, boolean>> {
  if (topics.length === 0) return new Map();
  const rows = await tx.run<{ topic: string; isGiven: boolean }>(cypher("topic-uses"), { topics, supplied: SUPPLIED });
  return new Map(rows.map(({ topic, isGiven }) => [topic, isGiven]));
}

export function unnamedTies(tx: ScopeTransaction): Promise<LoggedClaim[]> {
  return selectClaims(tx, "unnamed-ties", {});
}

/** Those of these people of whose employer a reader has ever said anything. */
export async function withReadJobs(tx: ScopeTransaction, keys: readonly string[]): Promise<string[]> {
  return keys.length === 0 ? [] : tx.list(cypher("read-jobs"), { keys, supplied: SUPPLIED });
}

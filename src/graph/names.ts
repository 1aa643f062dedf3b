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

export interface NameForm {
  readonly form: string;
  /** False for the first word of a longer name. */
  readonly isWhole: boolean;
}

/** The names that begin with each form; and those of the topics that a claim has, each with whether a caller gave it. */
export async function namesInUse(
  tx: ScopeTransaction,
  forms: readonly NameForm[],
  topics: readonly string[],
): Promise<{ names: LikeName[]; topics: Map<string, boolean> }> {
  const given = { forms, topics, about: tx.settings.about && keyOf(tx.settings.about) };
  type Row = { names: LikeName[]; topics: [string, boolean][] };
  const parameters = { given, limit: MOST_ALIKE, supplied: SUPPLIED };
  const [row] = forms.length + topics.length === 0 ? [] : await tx.run<Row>(cypher("names-in-use"), parameters);
  return { names: row?.names ?? [], topics: new Map(row?.topics) };
}

export async function nameRoles(tx: ScopeTransaction, keys: readonly string[]): Promise<NameRole[]> {
  return keys.length === 0 ? [] : tx.run(cypher("name-roles"), { keys });
}

export function unnamedTies(tx: ScopeTransaction): Promise<LoggedClaim[]> {
  return selectClaims(tx, "unnamed-ties", {});
}

/** Those of these people of whose employer a reader has ever said anything. */
export async function withReadJobs(tx: ScopeTransaction, keys: readonly string[]): Promise<string[]> {
  return keys.length === 0 ? [] : tx.list(cypher("read-jobs"), { keys, supplied: SUPPLIED });
}

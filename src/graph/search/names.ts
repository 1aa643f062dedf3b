import { cypher } from "../cypher.js";
import type { Entity } from "../entities.js";
import type { ScopeTransaction } from "../scope.js";

export interface NameMatch extends Entity {
  /** The word that its name starts with. Null if it was found by its whole key. */
  readonly word: string | null;
}

/** The entities that have one of `keys`, and for each of `words` up to `limit` whose names start with it. */
export function matchNames(
  tx: ScopeTransaction,
  { limit, ...given }: { keys: readonly string[]; words: readonly string[]; limit: number },
): Promise<NameMatch[]> {
  return tx.run(cypher("search-names"), { given, limit });
}

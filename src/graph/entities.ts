import type { Term } from "../timeline/index.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";

export interface Entity extends Term {
  readonly labels: readonly string[];
}

export function entitiesByKey(tx: ScopeTransaction, keys: readonly string[]): Promise<Entity[]> {
  return tx.list(cypher("entities-by-key"), { keys });
}

export function entitiesByPrefix(tx: ScopeTransaction, prefix: string, limit: number): Promise<Entity[]> {
  return tx.list(cypher("entities-by-prefix"), { prefix, limit });
}

import { PREDICATE_NAMES, type Predicate } from "../../predicates/index.js";
import type { FactStatus } from "../timeline/index.js";
import { cypher, typeOf } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";
import { datetime } from "./values.js";

export interface FactCount {
  predicate: Predicate;
  status: FactStatus;
  count: number;
}

export interface LogCounts {
  episodes: number;
  awaitingEmbedding: number;
  read: number;
  pending: number;
  failed: number;
  failures: { noteId: string; text: string; error: string }[];
  entities: number;
  claims: number;
}

const FAILURES_LISTED = 100;

export function countFacts(tx: ScopeTransaction): Promise<FactCount[]> {
  return tx.run(cypher("count-facts", { types: PREDICATE_NAMES.map(typeOf) }), { now: datetime(tx.now) });
}

export async function countLog(tx: ScopeTransaction): Promise<LogCounts> {
  const [counts] = await tx.run<LogCounts>(cypher("count-log"), { limit: FAILURES_LISTED });
  return (
    counts ?? {
      episodes: 0,
      awaitingEmbedding: 0,
      read: 0,
      pending: 0,
      failed: 0,
      failures: [],
      entities: 0,
      claims: 0,
    }
  );
}

import { PREDICATE_NAMES, type Predicate } from "../../predicates/index.js";
import { type FactStatus, type Instant, isFact, NEVER } from "../timeline/index.js";
import { type BeliefRow, beliefOf } from "./belief-rows.js";
import type { StoredFact } from "./beliefs.js";
import { cypher, typeOf } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";
import { datetime } from "./values.js";

export interface FactCount {
  predicate: Predicate;
  status: FactStatus;
  /** How many of the given ages have passed since it was last stated, and last used. */
  statedAge: number;
  usedAge: number | null;
  archived: boolean;
  count: number;
  uses: number;
}

export interface EpisodeUsage {
  archived: number;
  folded: number;
  uses: number;
  pendingSince: Instant | null;
}

export interface LogCounts {
  episodes: number;
  awaitingEmbedding: number;
  read: number;
  pending: number;
  failed: number;
  givenUp: { notes: number; embeddings: number };
  failures: { noteId: string; text: string; error: string; attempts: number; dueAt: Instant | null }[];
  entities: number;
  claims: number;
}

const FAILURES_LISTED = 100;

const types = PREDICATE_NAMES.map(typeOf);

/** `ages` are in milliseconds. */
export function countFacts(tx: ScopeTransaction, ages: readonly number[] = []): Promise<FactCount[]> {
  const parameters = { now: datetime(tx.now), ages: ages.map((age) => datetime(tx.now - age)) };
  return tx.run(cypher("count-facts", { types }), parameters);
}

export async function mostUsedFacts(tx: ScopeTransaction, limit: number): Promise<StoredFact[]> {
  const rows = await tx.run<{ belief: BeliefRow }>(cypher("most-used-facts", { types }), { limit });
  return rows.map(({ belief }) => beliefOf(belief)).filter((belief): belief is StoredFact => isFact(belief));
}

export async function countEpisodeUsage(tx: ScopeTransaction): Promise<EpisodeUsage> {
  const [counts] = await tx.run<EpisodeUsage>(cypher("count-usage"));
  return counts ?? { archived: 0, folded: 0, uses: 0, pendingSince: null };
}

export async function countLog(tx: ScopeTransaction): Promise<LogCounts> {
  const [counts] = await tx.run<LogCounts>(cypher("count-log"), { limit: FAILURES_LISTED, never: datetime(NEVER) });
  const notes = { read: 0, pending: 0, failed: 0, failures: [], givenUp: { notes: 0, embeddings: 0 } };
  return counts ?? { ...notes, episodes: 0, awaitingEmbedding: 0, entities: 0, claims: 0 };
}

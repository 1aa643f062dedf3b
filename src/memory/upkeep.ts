import type { Predicate } from "../../predicates/index.js";
import { groupBy } from "../collections.js";
import { countFacts, countLog, dropSome, type FactCount } from "../graph/index.js";
import { FACT_STATUSES, type FactStatus } from "../timeline/index.js";
import type { ScopeContext } from "./context.js";
import type { CallOptions } from "./fields.js";

export interface Status {
  scope: string;
  notes: { read: number; pending: number; failed: number };
  episodes: number;
  awaitingEmbedding: number;
  entities: number;
  claims: number;
  facts: Record<FactStatus, number>;
  predicates: Partial<Record<Predicate, Record<FactStatus, number>>>;
  /** The first 100 notes that could not be read. `work` tries them again. */
  failures: { noteId: string; text: string; error: string }[];
}

export interface Upkeep {
  status(options?: CallOptions): Promise<Status>;
  /** Deletes the scope and all that is in it. */
  drop(options?: CallOptions): Promise<void>;
}

export function upkeep(context: ScopeContext): Upkeep {
  return {
    status: ({ signal } = {}) =>
      context.read(async (tx) => {
        const { read, pending, failed, ...log } = await countLog(tx);
        const counts = await countFacts(tx);
        const predicates = [...groupBy(counts, ({ predicate }) => predicate)].map(([name, own]) => [
          name,
          byStatus(own),
        ]);
        return {
          scope: tx.scope,
          notes: { read, pending, failed },
          ...log,
          facts: byStatus(counts),
          predicates: Object.fromEntries(predicates),
        };
      }, signal),

    async drop({ signal } = {}) {
      while (await context.delete(dropSome, signal));
    },
  };
}

function byStatus(counts: readonly FactCount[]): Record<FactStatus, number> {
  const total = (status: FactStatus): number =>
    counts.reduce((sum, row) => sum + (row.status === status ? row.count : 0), 0);
  return Object.fromEntries(FACT_STATUSES.map((status) => [status, total(status)])) as Record<FactStatus, number>;
}

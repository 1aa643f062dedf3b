import type { Instant } from "../timeline/index.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";

/** The latest times at which a claim or an alias was recorded or retracted, newest first. */
export async function latestRecordTimes(tx: ScopeTransaction, limit: number): Promise<Instant[]> {
  return (await tx.run<{ time: Instant }>(cypher("record-times"), { limit })).map(({ time }) => time);
}

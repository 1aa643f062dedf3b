import { compareText } from "../collections.js";
import type { Instant } from "../timeline/index.js";
import type { Connection } from "./connection.js";
import { cypher } from "./cypher.js";
import { datetime } from "./values.js";

export interface Uses {
  readonly scope: string;
  /** Of a fact or an episode. */
  readonly id: string;
  readonly count: number;
  readonly at: Instant;
}

export async function addUses(connection: Connection, uses: readonly Uses[]): Promise<void> {
  // In one order, so that two processes that count at once do not deadlock.
  const ordered = uses.toSorted((a, b) => compareText(a.id, b.id));
  await connection.query(cypher("count-uses"), { uses: ordered.map((row) => ({ ...row, at: datetime(row.at) })) });
}

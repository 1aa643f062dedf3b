import type { Instant } from "../timeline/index.js";
import type { Connection } from "./connection.js";
import { cypher } from "./cypher.js";
import type { WriteTransaction } from "./scope.js";
import { datetime } from "./values.js";

export interface Lease {
  readonly owner: string;
  readonly milliseconds: number;
}

export interface QueuedNote {
  readonly scope: string;
  readonly noteId: string;
  readonly leased: boolean;
}

/** Takes or renews the right to read a note. False if it has been read, or another process holds the right. */
export async function takeLease(tx: WriteTransaction, noteId: string, lease: Lease): Promise<boolean> {
  return (await tx.write(cypher("take-lease"), { noteId, ...lease })).length > 0;
}

/** Pending notes, and those that failed before `failedBefore`; first the ones that nobody is reading. */
export function queuedNotes(
  connection: Connection,
  filter: { scope: string | undefined; failedBefore: Instant; limit: number },
  signal?: AbortSignal,
): Promise<QueuedNote[]> {
  const parameters = { scope: filter.scope ?? null, failedBefore: datetime(filter.failedBefore), limit: filter.limit };
  return connection.query(cypher("queue"), parameters, signal);
}

export async function serverTime(connection: Connection, signal?: AbortSignal): Promise<Instant> {
  const [row] = await connection.query<{ now: Instant }>(cypher("server-time"), {}, signal);
  return row?.now ?? Date.now();
}

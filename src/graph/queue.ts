import { type Instant, NEVER } from "../timeline/index.js";
import { type ClaimRow, claimOf } from "./claims.js";
import type { Connection } from "./connection.js";
import { cypher } from "./cypher.js";
import { type Bearing, type Episode, type Lease, rowOfBearings } from "./episodes.js";
import type { LogEntry } from "./log.js";
import type { FirstStatement, WriteTransaction } from "./scope.js";
import { datetime } from "./values.js";

/** The seconds that a note waits after each failure. When they run out it is given up. */
const WAITS = [0, 30, 120, 480, 1800, 7200, 28_800];

export interface QueuedNote {
  readonly scope: string;
  readonly noteId: string;
  readonly leased: boolean;
}

/** Takes or renews the right to read a note. False if it has been read, or another process holds the right. */
export async function takeLease(tx: WriteTransaction, noteId: string, lease: Lease): Promise<boolean> {
  return (await tx.write(cypher("take-lease"), { noteId, ...lease })).length > 0;
}

/** Gives up a lease. With an error, the attempt is counted and the note waits for the next. */
export function releaseNote(tx: WriteTransaction, noteId: string, { owner }: Lease, error: string | null): void {
  tx.send(cypher("release-note"), { noteId, owner, error, waits: WAITS, never: datetime(NEVER) });
}

/**
 * Marks a note as read and takes it out of the queue. Gives all the claims that it has ever made; or nothing, and changes
 * nothing, if this version of it is gone or the scope's count of erasures has moved.
 */
export function settleNote(
  { noteId, recordedAt }: Episode,
  reading: { method: string; erasures: number; bearsOn: readonly (readonly Bearing[])[] },
): FirstStatement<LogEntry[] | undefined> {
  const { method, erasures, bearsOn } = reading;
  return {
    query: cypher("settle-note"),
    parameters: { noteId, recordedAt: datetime(recordedAt), method, erasures, parts: bearsOn.map(rowOfBearings) },
    read: (claims) => (claims as ClaimRow[] | null)?.map(claimOf),
  };
}

/** The notes that are due by a time and were not tried since another, those that are due first at the head. */
export function queuedNotes(
  connection: Connection,
  filter: { scope: string | undefined; dueBy: Instant; triedBefore: Instant; limit: number },
  signal?: AbortSignal,
): Promise<QueuedNote[]> {
  const { scope, limit } = filter;
  const times = { dueBy: datetime(filter.dueBy), triedBefore: datetime(filter.triedBefore) };
  return connection.query(cypher(scope === undefined ? "queue" : "queue-of-scope"), { scope, limit, ...times }, signal);
}

export async function serverTime(connection: Connection, signal?: AbortSignal): Promise<Instant> {
  const [row] = await connection.query<{ now: Instant }>(cypher("server-time"), {}, signal);
  return row?.now ?? Date.now();
}

import type { Trace } from "../activation.js";
import { compareText } from "../collections.js";
import type { Instant } from "../timeline/index.js";
import type { Connection } from "./connection.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction, WriteTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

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

export interface EpisodeTrace extends Trace {
  readonly noteId: string;
  readonly text: string;
  readonly speaker: string | null;
  readonly source: string;
  readonly eventTime: Instant;
  readonly recordedAt: Instant;
  /** What it claims, one entry a claim, without the time at which it was said. */
  readonly claims: readonly string[];
}

/** The episodes of these notes that recall can quote. */
export async function episodeTraces(tx: ScopeTransaction, noteIds: readonly string[]): Promise<EpisodeTrace[]> {
  const rows = await tx.run<Omit<EpisodeTrace, "claims"> & { claims: unknown[] }>(cypher("episode-traces"), {
    noteIds,
  });
  return rows.map((row) => ({ ...row, claims: row.claims.map((claim) => JSON.stringify(claim)) }));
}

export interface Marks {
  readonly id: string;
  /** The uses that were known of when these were decided. */
  readonly uses: number;
  readonly doubted: boolean;
  readonly archivedAt: Instant | null;
  readonly markedAtNotes: number;
  /** An episode's id. */
  readonly foldedInto: string | null;
  readonly repeats: number;
}

export async function setMarks(tx: WriteTransaction, marks: readonly Marks[]): Promise<void> {
  const ordered = marks.toSorted((a, b) => compareText(a.id, b.id));
  await tx.write(cypher("mark-usage"), {
    marks: ordered.map((row) => ({ ...row, archivedAt: optionalDatetime(row.archivedAt) })),
  });
}

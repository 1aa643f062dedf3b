import type { Instant } from "../timeline/index.js";
import { cypher } from "./cypher.js";
import { type Episode, tagsOf } from "./episodes.js";
import type { ScopeTransaction } from "./scope.js";
import { datetime } from "./values.js";

export interface NoteFilter {
  readonly from: Instant;
  /** The last event time to list and, at that time, the episode id before which the list goes on. */
  readonly until: Instant;
  readonly beforeId?: string;
  readonly conversation?: string;
  readonly metadata?: Readonly<Record<string, unknown>>;
  readonly limit: number;
}

/** The ids of the notes that have a text, the latest said first. */
export function listNoteIds(tx: ScopeTransaction, filter: NoteFilter): Promise<string[]> {
  const { from, until, beforeId, conversation, metadata = {}, limit } = filter;
  const given = { from: datetime(from), until: datetime(until), beforeId, conversation, tags: tagsOf(metadata) };
  return tx.list(cypher("list-notes"), { given, limit });
}

/** Each note's present episodes, which a retracted one lacks, and when its first version was recorded. */
export function presentNotes(
  tx: ScopeTransaction,
  noteIds: readonly string[],
): Promise<{ createdAt: Instant; episodes: Episode[] }[]> {
  return tx.run(cypher("whole-notes"), { noteIds });
}

import { PREDICATE_NAMES } from "../../predicates/index.js";
import { isFact } from "../timeline/index.js";
import { type BeliefRow, beliefOf } from "./belief-rows.js";
import type { StoredFact } from "./beliefs.js";
import { type ClaimRow, claimOf, type LoggedClaim } from "./claims.js";
import { cypher, typeOf } from "./cypher.js";
import type { Episode } from "./episodes.js";
import type { ScopeTransaction, WriteTransaction } from "./scope.js";
import { datetime } from "./values.js";

export interface LogEntry extends LoggedClaim {
  /** It was retracted by itself, as wrong, and not because its note changed. */
  readonly struck?: boolean;
  /** Its fact is in the profile. */
  readonly pinned?: boolean;
}

/** The episodes that a note has now or, if it was retracted, had last. */
export async function latestVersion(tx: ScopeTransaction, noteId: string): Promise<Episode[]> {
  return (await tx.run<{ episode: Episode }>(cypher("latest-note-version"), { noteId })).map(({ episode }) => episode);
}

/** At most two of the note ids that start with `prefix`. */
export async function noteIdsFrom(tx: ScopeTransaction, prefix: string): Promise<string[]> {
  return tx.list(cypher("note-ids-from"), { prefix });
}

/** Every claim that these notes have ever made. */
export async function logOfNotes(tx: ScopeTransaction, noteIds: readonly string[]): Promise<LogEntry[]> {
  return (await tx.run<{ claim: ClaimRow }>(cypher("note-log"), { noteIds })).map(({ claim }) => claimOf(claim));
}

/** Retracted claims too. An id comes more than once if an edit removed its claim and a later one put it back. */
export async function claimsById(tx: ScopeTransaction, ids: readonly string[]): Promise<LogEntry[]> {
  return (await tx.run<{ claim: ClaimRow }>(cypher("claims-by-id"), { ids })).map(({ claim }) => claimOf(claim));
}

export async function strikeClaims(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  await tx.write(cypher("strike-claims"), { ids, recordedAt: datetime(tx.now) });
}

/** Walks the scope's facts: an index on their ids would slow every write for the sake of two rare calls. */
export async function factById(tx: ScopeTransaction, id: string): Promise<StoredFact | undefined> {
  const rows = await tx.run<{ belief: BeliefRow }>(cypher("fact-by-id", { types: PREDICATE_NAMES.map(typeOf) }), {
    id,
  });
  return rows.map(({ belief }) => beliefOf(belief)).find((belief): belief is StoredFact => isFact(belief));
}

const ROWS_PER_PAGE = 2000;

/** The ids of all notes, retracted ones too, in pages that hold about the same number of notes and claims. */
export async function pagesOfNoteIds(tx: ScopeTransaction): Promise<string[][]> {
  const pages: string[][] = [];
  let rows = ROWS_PER_PAGE;
  for (const { noteId, claims } of await tx.run<{ noteId: string; claims: number }>(cypher("note-ids"))) {
    if (rows >= ROWS_PER_PAGE) {
      pages.push([]);
      rows = 0;
    }
    pages.at(-1)?.push(noteId);
    rows += 1 + claims;
  }
  return pages;
}

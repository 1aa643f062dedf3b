import { z } from "zod";
import { uniqueBy } from "../collections.js";
import type { ScopeTransaction } from "../graph/index.js";
import { logOfNotes } from "../graph/log.js";
import { name } from "../scope/fields.js";
import { isKnown, isoOf } from "../timeline/index.js";
import { citedNote } from "../write/notes.js";
import { type StoredClaim, storedClaim } from "../write/receipt.js";
import { type NoteSummary, noteSummaryOf } from "./summaries.js";

export const inspectNoteSchema = z.strictObject({ noteId: name });
export type NoteQuery = z.input<typeof inspectNoteSchema>;

export interface NoteDetails extends NoteSummary {
  retractedAt: string | null;
  /** Who made its claims: a reader by name, or "supplied". Null until it is read. */
  method: string | null;
  /** Why it could not be read. */
  error: string | null;
  /** What it says, with what was retracted as wrong. */
  claims: (Omit<StoredClaim, "outcome" | "reason"> & { retracted: boolean })[];
}

export async function inspectNote(tx: ScopeTransaction, { noteId }: NoteQuery): Promise<NoteDetails> {
  const note = await citedNote(tx, noteId);
  const [first] = note;
  const { retractedAt, method, error } = first;
  const log = (await logOfNotes(tx, [first.noteId]))
    .filter((claim) => claim.struck || claim.retractedAt === retractedAt)
    .sort((a, b) => b.recordedAt - a.recordedAt);
  return {
    ...noteSummaryOf(first),
    text: first.text === null ? null : note.map(({ text }) => text ?? "").join(""),
    retractedAt: retractedAt === null ? null : isoOf(retractedAt),
    method,
    error,
    claims: uniqueBy(log, ({ id }) => id).map((claim) => {
      const named = tx.naming().apply([claim])[0] ?? claim;
      const { outcome, reason, ...said } = storedClaim(named, { outcome: "historical", reason: "" });
      return { ...said, retracted: !isKnown(claim) };
    }),
  };
}

import { z } from "zod";
import { FactlineError } from "../errors.js";
import type { ScopeContext } from "../scope/context.js";
import { name } from "../scope/fields.js";
import { isoOf } from "../timeline/index.js";
import { citedNote } from "../write/notes.js";
import type { Receipt } from "../write/receipt.js";
import { readQueued } from "../write/work.js";

export const retrySchema = z.strictObject({ noteId: name.describe("A note that failed, or that waits to be read.") });
export type RetryInput = z.input<typeof retrySchema>;

export async function retry(context: ScopeContext, given: RetryInput, signal?: AbortSignal): Promise<Receipt> {
  const [{ noteId, state, recordedAt, retractedAt }] = await context.read((tx) => citedNote(tx, given.noteId), signal);
  if (state === "read" || retractedAt !== null)
    throw new FactlineError("invalid_input", `The note "${noteId}" is ${retractedAt ? "retracted" : "read already"}.`);
  const receipt = await readQueued(context.runtime, { scope: context.scope, noteId, leased: false }, signal);
  // Without a receipt, another worker is reading it.
  return receipt ?? { noteId, recordedAt: isoOf(recordedAt), state: "pending", claims: [] };
}

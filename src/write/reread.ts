import { isModelFailure } from "../errors.js";
import { readNoteIds, scopeIds } from "../graph/index.js";
import { type Runtime, ScopeContext } from "../scope/context.js";
import { failedReceipt, readAndCommit, storedAssignment } from "./read-note.js";
import type { Receipt } from "./receipt.js";
import { count, emptyReport, type WorkOptions, type WorkReport } from "./work.js";

/** Reads again the notes that another model read, or that were read before there were slots. With `all`, every one.
 * A note that fails keeps its claims. */
export async function reread(
  runtime: Runtime,
  { scope, signal, onReceipt, all }: WorkOptions & { all?: boolean },
): Promise<WorkReport> {
  const report = emptyReport();
  const { name } = await runtime.models.reader();
  for (const id of scope === undefined ? await scopeIds(runtime.connection, signal) : [scope]) {
    const context = new ScopeContext(runtime, id);
    const noteIds = await context.read((tx) => readNoteIds(tx, all ? null : name), signal);
    for (const [index, noteId] of noteIds.entries()) {
      const receipt = await rereadNote(context, noteId, signal);
      if (!receipt) continue;
      count(report, receipt);
      onReceipt?.(receipt, { scope: id, left: noteIds.length - index - 1 });
    }
  }
  return report;
}

async function rereadNote(context: ScopeContext, noteId: string, signal?: AbortSignal): Promise<Receipt | undefined> {
  const assignment = await storedAssignment(context, noteId, signal);
  if (!assignment) return undefined;
  try {
    return await readAndCommit(context, assignment, signal);
  } catch (error) {
    if (!isModelFailure(error)) throw error;
    return failedReceipt(assignment, error);
  }
}

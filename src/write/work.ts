import { setTimeout as sleep } from "node:timers/promises";
import { throwIfAborted } from "../abort.js";
import { FactlineError } from "../errors.js";
import { type QueuedNote, queuedNotes, readNoteIds, scopeIds, serverTime, takeLease } from "../graph/index.js";
import { type Runtime, ScopeContext } from "../scope/context.js";
import type { CallOptions } from "../scope/fields.js";
import { isoOf } from "../timeline/index.js";
import { storedNote } from "./notes.js";
import { assignmentOf, isModelFailure, isOutage, newLease, readAndCommit, readLeased } from "./read-note.js";
import type { Receipt } from "./receipt.js";

const QUEUE_PAGE = 100;
const POLL_MS = 500;
const RETRY_MS = 60_000;

export interface WorkOptions extends CallOptions {
  /** Default: every scope. */
  scope?: string;
  /** Called for each note. `left` counts the notes after it that are known of so far. */
  onReceipt?: (receipt: Receipt, progress: { scope: string; left: number }) => void;
}

export interface WorkReport {
  read: number;
  failed: number;
  embedded: number;
  /** Why some episodes still await their embedding. */
  warnings: string[];
}

/** Reads the pending notes, tries each failed one once more, and embeds what awaits it. */
export async function drain(
  runtime: Runtime,
  { scope, signal, onReceipt }: WorkOptions,
  failedFor = 0,
): Promise<WorkReport> {
  const report = emptyReport();
  const failedBefore = (await serverTime(runtime.connection, signal)) + 1 - failedFor;
  for (;;) {
    const queue = await queuedNotes(runtime.connection, { scope, failedBefore, limit: QUEUE_PAGE }, signal);
    if (queue.length === 0) break;
    const free = queue.filter(({ leased }) => !leased);
    // Another process has all that is left. It either finishes them, or has died and its leases run out.
    if (free.length === 0) await pause(signal);
    for (const [index, queued] of free.entries()) {
      const receipt = await readQueued(runtime, queued, signal);
      if (!receipt) continue;
      count(report, receipt);
      onReceipt?.(receipt, { scope: queued.scope, left: queue.length - index - 1 });
    }
  }
  try {
    await runtime.embeddings.catchUp(scope, (done) => Object.assign(report, { embedded: done }), signal);
  } catch (error) {
    if (!isModelFailure(error) && !(error instanceof FactlineError && error.code === "embedder_mismatch")) throw error;
    report.warnings.push(error.message);
  }
  return report;
}

/** Drains the queue whenever there is something in it, until the signal fires. Failed notes are tried once a minute. */
export async function watch(runtime: Runtime, options: WorkOptions): Promise<WorkReport> {
  const total = emptyReport();
  const onReceipt: WorkOptions["onReceipt"] = (receipt, progress) => {
    count(total, receipt);
    options.onReceipt?.(receipt, progress);
  };
  for (let failedFor = 0; !options.signal?.aborted; failedFor = RETRY_MS) {
    try {
      const { embedded, warnings } = await drain(runtime, { ...options, onReceipt }, failedFor);
      Object.assign(total, { embedded: total.embedded + embedded, warnings });
    } catch (error) {
      if (!isOutage(error) && !options.signal?.aborted) throw error;
    }
    await pause(options.signal).catch(() => {});
  }
  return total;
}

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

async function readQueued(
  runtime: Runtime,
  { scope, noteId }: QueuedNote,
  signal?: AbortSignal,
): Promise<Receipt | undefined> {
  const context = new ScopeContext(runtime, scope);
  const lease = newLease();
  const assignment = await context.update(async (tx) => {
    const note = (await takeLease(tx, noteId, lease)) && (await storedNote(tx, noteId));
    return note ? assignmentOf(tx, note) : undefined;
  }, signal);
  return assignment && readLeased(context, assignment, lease, signal);
}

async function rereadNote(context: ScopeContext, noteId: string, signal?: AbortSignal): Promise<Receipt | undefined> {
  const assignment = await context.read(async (tx) => {
    const note = await storedNote(tx, noteId);
    return note && assignmentOf(tx, note);
  }, signal);
  if (!assignment) return undefined;
  try {
    return await readAndCommit(context, assignment, signal);
  } catch (error) {
    if (!isModelFailure(error)) throw error;
    const recordedAt = isoOf(assignment.note[0].recordedAt);
    return { noteId, recordedAt, state: "failed", claims: [], error: { code: error.code, message: error.message } };
  }
}

function emptyReport(): WorkReport {
  return { read: 0, failed: 0, embedded: 0, warnings: [] };
}

function count(report: WorkReport, { state }: Receipt): void {
  if (state === "read" || state === "failed") report[state]++;
}

function pause(signal: AbortSignal | undefined): Promise<void> {
  return sleep(POLL_MS, undefined, { signal }).catch(() => throwIfAborted(signal));
}

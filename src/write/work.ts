import { setTimeout as sleep } from "node:timers/promises";
import { throwIfAborted } from "../abort.js";
import { unique } from "../collections.js";
import { FactlineError, isModelFailure, isOutage, messageOf } from "../errors.js";
import { type QueuedNote, queuedNotes, retryEmbeddings, serverTime, takeLease } from "../graph/index.js";
import { type Runtime, ScopeContext } from "../scope/context.js";
import type { CallOptions } from "../scope/fields.js";
import { isoOf, NEVER } from "../timeline/index.js";
import { storedNote } from "./notes.js";
import { assignmentOf, newLease, readLeased } from "./read-note.js";
import type { Receipt } from "./receipt.js";

const QUEUE_PAGE = 100;
const POLL_MS = 500;
const LONGEST_PAUSE_MS = 300_000;

export interface WorkOptions extends CallOptions {
  /** Default: every scope. */
  scope?: string;
  /** Which failed notes to try: by default all that were not given up; true, those too; "due", only those whose wait is over. */
  retry?: boolean | "due";
  only?: "reading" | "embedding";
  /** Called for each note. `left` counts the notes after it that are known of so far. */
  onReceipt?: (receipt: Receipt, progress: { scope: string; left: number }) => void;
  /** Called after each batch, with how many episodes have been embedded so far. */
  onEmbedded?: (done: number) => void;
}

export interface WorkReport {
  read: number;
  failed: number;
  embedded: number;
  /** Why some episodes still await their embedding. */
  warnings: string[];
}

/** Reads the pending notes, tries each failed one once more, and meanwhile embeds what awaits it. */
export async function drain(runtime: Runtime, options: WorkOptions): Promise<WorkReport> {
  const report = emptyReport();
  await together([
    options.only !== "embedding" && readQueue(runtime, options, report),
    options.only !== "reading" && embedQueue(runtime, options, report),
  ]);
  return report;
}

/** Drains the queue whenever there is something in it, until the signal fires. Neither model waits for the other. */
export async function watch(runtime: Runtime, options: WorkOptions): Promise<WorkReport> {
  const report = emptyReport();
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...(options.signal ? [options.signal] : [])]);
  const repeat = async (pass: (options: WorkOptions) => Promise<unknown>): Promise<void> => {
    for (let [retry, pauseMs] = [options.retry, POLL_MS]; !signal.aborted; retry = "due") {
      try {
        const hasFailed = (await pass({ ...options, retry, signal })) === false;
        pauseMs = hasFailed ? Math.min(2 * pauseMs, LONGEST_PAUSE_MS) : POLL_MS;
      } catch (error) {
        if (!isOutage(error) && !signal.aborted) {
          failure.abort();
          throw error;
        }
      }
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  };
  await together([
    options.only !== "embedding" && repeat((own) => readQueue(runtime, own, report)),
    options.only !== "reading" && repeat((own) => embedQueue(runtime, own, report)),
  ]);
  return report;
}

async function readQueue(runtime: Runtime, options: WorkOptions, report: WorkReport): Promise<void> {
  const { scope, retry, signal, onReceipt } = options;
  const triedBefore = (await serverTime(runtime.connection, signal)) + 1;
  const dueBy = retry === "due" ? triedBefore : retry ? NEVER : NEVER - 1;
  for (;;) {
    const filter = { scope, dueBy, triedBefore, limit: QUEUE_PAGE };
    const queue = await queuedNotes(runtime.connection, filter, signal);
    if (queue.length === 0) return;
    const free = queue.filter(({ leased }) => !leased);
    // Another process has all that is left. It either finishes them, or has died and its leases run out.
    if (free.length === 0) await sleep(POLL_MS, undefined, { signal }).catch(() => throwIfAborted(signal));
    for (const [index, queued] of free.entries()) {
      const receipt = await readQueued(runtime, queued, signal);
      if (!receipt) continue;
      count(report, receipt);
      onReceipt?.(receipt, { scope: queued.scope, left: queue.length - index - 1 });
    }
  }
}

/** False if the embedder does not work. */
async function embedQueue(
  { connection, embeddings }: Runtime,
  { scope, retry, signal, onEmbedded }: WorkOptions,
  report: WorkReport,
): Promise<boolean> {
  const before = report.embedded;
  try {
    if (retry === true) await retryEmbeddings(connection, scope, signal);
    const onBatch = (done: number): void => {
      report.embedded = before + done;
      onEmbedded?.(report.embedded);
    };
    report.warnings = unique((await embeddings.catchUp(scope, onBatch, signal)).warnings);
    return true;
  } catch (error) {
    if (!isModelFailure(error) && !(error instanceof FactlineError && error.code === "embedder_mismatch")) throw error;
    report.warnings = [error.message];
    return false;
  }
}

export async function readQueued(
  runtime: Runtime,
  { scope, noteId }: QueuedNote,
  signal?: AbortSignal,
): Promise<Receipt | undefined> {
  const context = new ScopeContext(runtime, scope);
  const lease = newLease();
  const assignment = await context.update(async (tx) => {
    const [isMine, note] = await Promise.all([takeLease(tx, noteId, lease), storedNote(tx, noteId)]);
    return isMine && note ? assignmentOf(tx, note) : undefined;
  }, signal);
  if (!assignment) return undefined;
  return readLeased(context, assignment, lease, signal).catch((error: unknown): Receipt => {
    if (signal?.aborted || isOutage(error)) throw error;
    // Whatever broke on this note has been counted against it, and must not hold up the others.
    const code = error instanceof FactlineError ? error.code : "model_output";
    const recordedAt = isoOf(assignment.note[0].recordedAt);
    return { noteId, recordedAt, state: "failed", claims: [], error: { code, message: messageOf(error) } };
  });
}

/** Waits for all of them even if one fails, so that none outlives the call. */
async function together(tasks: readonly (Promise<unknown> | false)[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

export function emptyReport(): WorkReport {
  return { read: 0, failed: 0, embedded: 0, warnings: [] };
}

export function count(report: WorkReport, { state }: Receipt): void {
  if (state === "read" || state === "failed") report[state]++;
}

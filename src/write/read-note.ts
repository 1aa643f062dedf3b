import { randomUUID } from "node:crypto";
import { untilAborted } from "../abort.js";
import { isAssistant } from "../english/self.js";
import { FactlineError, messageOf } from "../errors.js";
import {
  type Episode,
  type Lease,
  previousTurns,
  type ScopeTransaction,
  setNoteState,
  takeLease,
} from "../graph/index.js";
import type { Passage, ReadResult } from "../reader/index.js";
import { totalUsage } from "../reader/reading.js";
import type { ScopeContext } from "../scope/context.js";
import { isoOf } from "../timeline/index.js";
import { acquaintanceIn } from "./acquaintance.js";
import { commitClaims, type NoteClaims } from "./commit.js";
import { type Note, storedNote } from "./notes.js";
import { type Receipt, type RejectedClaim, rejectedClaim } from "./receipt.js";

/** A killed reader holds its note up for this long at most. A living one renews its lease three times as often. */
const LEASE_MS = 15_000;
/** How long a stopped call waits to hand its note back. If Neo4j is silent, the lease runs out by itself. */
const RELEASE_MS = 2000;
const TURNS_OF_CONTEXT = 3;

/** A note with all that a reader is told about it. */
export interface Assignment {
  readonly note: Note;
  readonly parts: readonly { readonly episode: Episode; readonly passage: Passage }[];
}

export function newLease(): Lease {
  return { owner: randomUUID(), milliseconds: LEASE_MS };
}

export async function assignmentOf(tx: ScopeTransaction, note: Note): Promise<Assignment> {
  const turns = await previousTurns(tx, note[0], TURNS_OF_CONTEXT);
  const texts = [...turns, ...note].map(({ text }) => text ?? "");
  const listener = turns.findLast(({ speaker }) => !isAssistant(speaker))?.speaker ?? null;
  const parts = note.map((episode, index) => {
    const position = turns.length + index;
    const before = texts.slice(Math.max(0, position - TURNS_OF_CONTEXT), position);
    return {
      episode,
      passage: { text: episode.text ?? "", before, speaker: episode.speaker, listener, ...tx.settings },
    };
  });
  return { note, parts };
}

/** Reads a note whose lease is held. If the model fails, the note is kept as `failed` and the receipt says why. */
export async function readLeased(
  context: ScopeContext,
  assignment: Assignment,
  lease: Lease,
  signal?: AbortSignal,
): Promise<Receipt> {
  const { noteId, recordedAt } = assignment.note[0];
  const settle = (state: "pending" | "failed", error: string | null): Promise<void> =>
    context.read(async (tx) => {
      if (await takeLease(tx, noteId, lease)) await setNoteState(tx, noteId, { state, method: null, error });
    });
  // A renewal that fails costs at worst a second reading of the note, which changes nothing.
  const renewal = setInterval(() => context.read((tx) => takeLease(tx, noteId, lease)).catch(() => {}), LEASE_MS / 3);
  try {
    return await readAndCommit(context, assignment, signal).finally(() => clearInterval(renewal));
  } catch (error) {
    if (signal?.aborted) await untilAborted(settle("pending", null), AbortSignal.timeout(RELEASE_MS)).catch(() => {});
    // Whatever broke on this note must not leave it at the head of the queue, to break every worker in turn.
    else if (!isModelFailure(error) && !isOutage(error))
      await untilAborted(settle("failed", messageOf(error)), signal).catch(() => {});
    if (!isModelFailure(error)) throw error;
    await untilAborted(settle("failed", error.message), signal);
    return {
      noteId,
      recordedAt: isoOf(recordedAt),
      state: "failed",
      claims: [],
      error: { code: error.code, message: error.message },
    };
  }
}

export function isModelFailure(error: unknown): error is FactlineError {
  return error instanceof FactlineError && (error.code === "model_unavailable" || error.code === "model_output");
}

export function isOutage(error: unknown): boolean {
  return error instanceof FactlineError && error.code === "neo4j_unavailable";
}

/** The model reads outside any transaction. Its readings are checked and written in one. */
export async function readAndCommit(
  context: ScopeContext,
  { note, parts }: Assignment,
  signal?: AbortSignal,
): Promise<Receipt> {
  const { noteId, id } = note[0];
  const [reader, { interpret }] = await Promise.all([context.runtime.models.reader(), import("../reader/index.js")]);
  const results: (Assignment["parts"][number] & ReadResult)[] = [];
  for (const part of parts) results.push({ ...part, ...(await reader.read(part.passage, signal)) });
  const usage = totalUsage(results.map(({ usage }) => usage));

  return context.write(async (tx) => {
    const receipt = { noteId, recordedAt: isoOf(tx.now), usage };
    if ((await storedNote(tx, noteId))?.[0].id !== id) {
      return {
        ...receipt,
        state: "duplicate",
        claims: [],
        warnings: ["The note was changed or removed while it was being read."],
      };
    }
    const statements: NoteClaims["statements"][number][] = [];
    const rejected: RejectedClaim[] = [];
    for (const { episode, passage, readings, rejections } of results) {
      const checked = await interpret(readings, { ...episode, passage }, acquaintanceIn(tx));
      statements.push(...checked.statements.map((statement) => ({ statement, episode })));
      rejected.push(...[...rejections, ...checked.rejections].map(rejectedClaim));
    }
    const stored = await commitClaims(tx, { noteId, method: reader.name, statements });
    await setNoteState(tx, noteId, { state: "read", method: reader.name, error: null });
    return { ...receipt, state: "read", claims: [...stored, ...rejected] };
  }, signal);
}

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
import type { Interpretation } from "../reader/interpret.js";
import { passagesOf, TURNS_OF_CONTEXT } from "../reader/passage.js";
import { type Passage, totalUsage, type Usage } from "../reader/reading.js";
import type { ScopeContext } from "../scope/context.js";
import { isoOf } from "../timeline/index.js";
import { commitClaims } from "./commit.js";
import { type Note, storedNote } from "./notes.js";
import { type Receipt, rejectedClaim } from "./receipt.js";
import { slotsInUse } from "./slots-in-use.js";

/** A killed reader holds its note up for this long at most. A living one renews its lease three times as often. */
const LEASE_MS = 15_000;
/** How long a stopped call waits to hand its note back. If Neo4j is silent, the lease runs out by itself. */
const RELEASE_MS = 2000;

/** A note with what a reader is told about it. */
export interface Assignment {
  readonly note: Note;
  readonly told: Omit<Passage, "text" | "sentences" | "inUse">;
}

export function newLease(): Lease {
  return { owner: randomUUID(), milliseconds: LEASE_MS };
}

export async function assignmentOf(tx: ScopeTransaction, note: Note): Promise<Assignment> {
  const turns = await previousTurns(tx, note[0], TURNS_OF_CONTEXT);
  const [{ speaker, entities }] = note;
  const listener = turns.findLast((turn) => !isAssistant(turn.speaker))?.speaker ?? null;
  const before = turns.map(({ text }) => text);
  return { note, told: { before, speaker, listener, entities, about: tx.settings.about, slots: tx.slots } };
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
    context.update(async (tx) => {
      if (await takeLease(tx, noteId, lease)) await setNoteState(tx, noteId, { state, method: null, error });
    });
  // A renewal that fails costs at worst a second reading of the note, which changes nothing.
  const renewal = setInterval(() => context.update((tx) => takeLease(tx, noteId, lease)).catch(() => {}), LEASE_MS / 3);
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

/** The model reads outside any transaction, and its readings are checked there too. They are written in one. */
export async function readAndCommit(
  context: ScopeContext,
  { note, told }: Assignment,
  signal?: AbortSignal,
): Promise<Receipt> {
  const { noteId, id } = note[0];
  const [reader, { interpret }] = await Promise.all([context.runtime.models.reader(), import("../reader/index.js")]);
  const parts: (Interpretation & { episode: Episode; usage: Usage })[] = [];
  for (const [index, given] of passagesOf(
    note.map(({ text }) => text ?? ""),
    told,
  ).entries()) {
    const episode = note[index] ?? note[0];
    const text = [...given.before, given.text].reverse().join("\n");
    const passage = { ...given, inUse: () => context.quickRead((tx) => slotsInUse(tx, episode, text), signal) };
    const { usage, ...result } = await reader.read(passage, signal);
    parts.push({ episode, usage, ...interpret(result, { ...episode, passage }) });
  }
  const usage = totalUsage(parts.map((part) => part.usage));
  const statements = parts.flatMap(({ episode, statements }) =>
    statements.map((statement) => ({ statement, episode })),
  );
  const rejected = parts.flatMap(({ rejections }) => rejections.map(rejectedClaim));

  return context.write(async (tx) => {
    const receipt = { noteId, recordedAt: isoOf(tx.now), usage };
    if ((await storedNote(tx, noteId))?.[0].id !== id) {
      const warnings = ["The note was changed or removed while it was being read."];
      return { ...receipt, state: "duplicate", claims: [], warnings };
    }
    const { claims, ...remarks } = await commitClaims(tx, { noteId, method: reader.name, statements });
    const bearsOn = parts.map((part) => part.bearsOn);
    await setNoteState(tx, noteId, { state: "read", method: reader.name, error: null }, bearsOn);
    return { ...receipt, state: "read", claims: [...claims, ...rejected], ...remarks };
  }, signal);
}

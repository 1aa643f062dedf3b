import { randomUUID } from "node:crypto";
import { untilAborted } from "../abort.js";
import { isAssistant } from "../english/self.js";
import { type FactlineError, isModelFailure, isOutage, messageOf } from "../errors.js";
import {
  type Episode,
  type Lease,
  previousTurns,
  releaseNote,
  type ScopeTransaction,
  settleNote,
  type Turn,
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
import { withReplacements } from "./replace.js";
import { slotsInUse } from "./slots-in-use.js";

/** A killed reader holds its note up for this long at most. A living one renews its lease three times as often. */
const LEASE_MS = 15_000;
/** How long a stopped call waits to hand its note back. If Neo4j is silent, the lease runs out by itself. */
const RELEASE_MS = 2000;

/** A note with what a reader is told about it. */
export interface Assignment {
  readonly note: Note;
  readonly told: Omit<Passage, "text" | "sentences" | "inUse">;
  /** The scope's count of erasures when that was so. */
  readonly erasures: number;
}

export function newLease(): Lease {
  return { owner: randomUUID(), milliseconds: LEASE_MS };
}

export async function assignmentOf(tx: ScopeTransaction, note: Note, known?: readonly Turn[]): Promise<Assignment> {
  const turns = known ?? (await previousTurns(tx, note[0], TURNS_OF_CONTEXT));
  const [{ speaker, entities }] = note;
  const listener = turns.findLast((turn) => !isAssistant(turn.speaker))?.speaker ?? null;
  const before = turns.map(({ text }) => text);
  const told = { before, speaker, listener, entities, about: tx.settings.about, slots: tx.slots };
  return { note, told, erasures: tx.erasures };
}

/** Nothing if the note is gone, or an erasure has taken some of its text. */
export function storedAssignment(
  context: ScopeContext,
  noteId: string,
  signal?: AbortSignal,
): Promise<Assignment | undefined> {
  return context.read(async (tx) => {
    const note = await storedNote(tx, noteId);
    return note?.every(({ text }) => text !== null) ? assignmentOf(tx, note) : undefined;
  }, signal);
}

/** Reads a note whose lease is held. If the model fails, the note is kept as `failed` and the receipt says why. */
export async function readLeased(
  context: ScopeContext,
  assignment: Assignment,
  lease: Lease,
  signal?: AbortSignal,
): Promise<Receipt> {
  const { noteId } = assignment.note[0];
  const release = (error: string | null): Promise<void> =>
    context.update(async (tx) => releaseNote(tx, noteId, lease, error));
  // A renewal that fails costs at worst a second reading of the note, which changes nothing.
  const renewal = setInterval(() => context.update((tx) => takeLease(tx, noteId, lease)).catch(() => {}), LEASE_MS / 3);
  try {
    return await readAndCommit(context, assignment, signal).finally(() => clearInterval(renewal));
  } catch (error) {
    if (signal?.aborted) await untilAborted(release(null), AbortSignal.timeout(RELEASE_MS)).catch(() => {});
    else if (!isModelFailure(error) && !isOutage(error))
      await untilAborted(release(messageOf(error)), signal).catch(() => {});
    if (!isModelFailure(error)) throw error;
    await untilAborted(release(error.message), signal);
    return failedReceipt(assignment, error);
  }
}

export function failedReceipt({ note: [head] }: Assignment, { code, message }: FactlineError): Receipt {
  const { noteId, recordedAt } = head;
  return { noteId, recordedAt: isoOf(recordedAt), state: "failed", claims: [], error: { code, message } };
}

/** The model reads outside any transaction, and its readings are checked there too. They are written in one. */
export async function readAndCommit(
  context: ScopeContext,
  { note, told, erasures }: Assignment,
  signal?: AbortSignal,
): Promise<Receipt> {
  const { noteId, id, recordedAt } = note[0];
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

  const method = reader.name;
  const receipt = await context.write(
    async (tx, log): Promise<Receipt | undefined> => {
      if (!log) return undefined;
      const all = await withReplacements(tx, note, statements);
      const { claims, ...remarks } = await commitClaims(tx, { noteId, method, ...all, log });
      return { noteId, recordedAt: isoOf(tx.now), usage, state: "read", claims: [...claims, ...rejected], ...remarks };
    },
    signal,
    settleNote(note[0], { method, erasures, bearsOn: parts.map((part) => part.bearsOn) }),
  );
  if (receipt) return receipt;

  // A name that was erased meanwhile may have come into the reading from an earlier turn, so it is made again.
  const again = await storedAssignment(context, noteId, signal);
  if (again?.note[0].id === id) return readAndCommit(context, again, signal);
  const warnings = ["The note was changed or removed while it was being read."];
  return { noteId, recordedAt: isoOf(recordedAt), usage, state: "duplicate", claims: [], warnings };
}

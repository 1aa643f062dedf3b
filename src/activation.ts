import { DAY, type Instant } from "./timeline/index.js";

/** What is kept about the use of one fact or episode. Its size does not grow with the number of uses. */
export interface Usage {
  readonly uses?: number;
  readonly firstUsedAt?: Instant;
  readonly lastUsedAt?: Instant;
  /** The two marks that `consolidate` sets. They lapse once more than `markedAtNotes` notes state the memory. */
  readonly doubted?: boolean;
  readonly archivedAt?: Instant;
  readonly markedAtNotes?: number;
  /** Of an episode: the note that now stands for it in recall, and the number of notes that it stands for itself. */
  readonly foldedInto?: { readonly noteId: string; readonly recordedAt: Instant } | null;
  readonly repeats?: number;
}

/** A fact or an episode, as far as fading goes. */
export interface Trace {
  readonly id: string;
  readonly recordedAt: Instant;
  /** Of a fact: how many notes state it. */
  readonly notes?: number;
  readonly usage: Usage | null;
}

const DECAY = 0.5;
const DOUBTED_DECAY = 0.65;

/** The activation, after half a year, of a memory that was stated once and never used. */
export const ARCHIVE_THRESHOLD = -DECAY * Math.log(180);

/**
 * ACT-R's base level: ln Σ age^-decay over every statement and use, with ages in days. It is 0 for a new memory.
 * Only the first and last use are kept, and the others are taken as evenly spread between them (Petrov's approximation).
 */
export function activationOf(trace: Trace, now: Instant, doubted: boolean = isDoubted(trace)): number {
  const decay = doubted ? DOUBTED_DECAY : DECAY;
  const ageOf = (time: Instant): number => 1 + Math.max(0, now - time) / DAY;
  const stated = notesOf(trace) * ageOf(trace.recordedAt) ** -decay;

  const { uses = 0, firstUsedAt = now, lastUsedAt = now } = trace.usage ?? {};
  if (uses === 0) return Math.log(stated);
  const [oldest, newest] = [ageOf(firstUsedAt), ageOf(lastUsedAt)];
  const earlier =
    oldest - newest < 1e-3
      ? newest ** -decay
      : (oldest ** (1 - decay) - newest ** (1 - decay)) / ((1 - decay) * (oldest - newest));
  return Math.log(stated + newest ** -decay + (uses - 1) * earlier);
}

export function isArchived(trace: Trace, now: Instant): boolean {
  return (marksOf(trace).archivedAt ?? Number.POSITIVE_INFINITY) <= now;
}

export function isDoubted(trace: Trace): boolean {
  return marksOf(trace).doubted === true;
}

export function notesOf({ notes = 1, usage }: Trace): number {
  return notes + (usage?.repeats ?? 0);
}

function marksOf(trace: Trace): Usage {
  return trace.usage && notesOf(trace) <= (trace.usage.markedAtNotes ?? 0) ? trace.usage : {};
}

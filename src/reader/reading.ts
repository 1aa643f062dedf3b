import type { EntityKind, Predicate } from "../../predicates/index.js";
import type { NoteTime, Tense } from "../english/dates.js";
import type { Sentence } from "../english/sentences.js";
import type { Slots } from "../english/slots.js";
import type { Bearing, ClaimOrigin } from "../graph/index.js";
import type { Claim, Instant, Source, Stance, Term } from "../timeline/index.js";

/** One episode, as a reader sees it. */
export interface Passage {
  readonly text: string;
  /** Those that are the speaker's own words. Nothing else is to be read. */
  readonly sentences: readonly Sentence[];
  /** What came just before it in the note or the conversation, oldest first. */
  readonly before: readonly string[];
  readonly speaker: string | null;
  /** Who an assistant's "you" is: the last other speaker of the conversation. */
  readonly listener: string | null;
  readonly about: string | null;
  /** Who the caller says that its names are. */
  readonly entities: readonly Term[];
  readonly slots: Slots;
  /** Asks the memory, so a reader that has no use for them costs no query. */
  inUse(): Promise<readonly SlotInUse[]>;
}

/** A value that one of the passage's subjects has, or is to have. */
export interface SlotInUse {
  readonly subject: Term;
  readonly predicate: Predicate;
  readonly topic: string | null;
  readonly object: Term;
  readonly plannedFrom?: Instant;
}

/** A passage, with when and at what rank it was said. */
export interface Occasion extends NoteTime {
  readonly passage: Passage;
  readonly source: Source;
}

/** A predicate, or "kin": the object is the subject's relative, and the topic is the kin word. */
export type Verb = Predicate | "kin";

/** What a model read, in the note's own words and not yet checked. */
export interface Reading {
  /** The text of one of the passage's sentences. */
  readonly sentence: string;
  readonly subject: string;
  readonly verb: Verb;
  readonly object: string | null;
  /** The slot's name, which then decides the predicate, or a free topic. */
  readonly topic: string | null;
  readonly stance: Stance;
  readonly hedged: boolean;
  readonly alongside: boolean;
  /** It takes the place of the slot's other values. */
  readonly instead?: boolean;
  /** It is said within fiction, role-play or a supposition. */
  readonly imagined?: boolean;
  readonly when: string | null;
  /** Where `when` lies. If the reader does not say, the verb before it does. */
  readonly tense?: Tense;
  /** The reader was shown the heading that the sentence stands under, and chose the subject with it. */
  readonly sawHeading?: boolean;
  readonly subjectKind?: EntityKind | "Thing";
  readonly objectKind?: EntityKind | "Thing" | "Value";
  /** The model's own probability for it, if the model gives one. */
  readonly certainty?: number;
}

/** Something that a model wrote and code would not store. */
export interface Rejection {
  readonly said: string;
  readonly reason: string;
}

export interface Usage {
  readonly calls: number;
  readonly inputTokens: number;
  readonly outputTokens: number;
}

export interface ReadResult {
  readonly readings: readonly Reading[];
  readonly rejections: readonly Rejection[];
  /** The slots that its sentences speak of, with or without a value. */
  readonly bearsOn?: readonly Bearing[];
  readonly usage: Usage;
}

export interface Reader {
  /** The model's name, which is stored as the method of each claim. */
  readonly name: string;
  read(passage: Passage, signal?: AbortSignal): Promise<ReadResult>;
}

/** A checked claim that has no place in the log yet. */
export interface Statement extends Omit<Claim, "id" | "noteId" | "episodeId">, ClaimOrigin {
  readonly sentence: string | null;
}

/** Thrown by a check to reject one reading; the others go on. */
export class Unfit extends Error {}

export function totalUsage(usages: readonly Usage[]): Usage {
  const sum = (field: keyof Usage): number => usages.reduce((total, usage) => total + usage[field], 0);
  return { calls: sum("calls"), inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens") };
}

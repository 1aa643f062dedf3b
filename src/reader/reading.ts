import type { EntityKind, Predicate } from "../../predicates/index.js";
import type { Claim, Stance } from "../timeline/index.js";

/** One episode, as a reader sees it. */
export interface Passage {
  readonly text: string;
  /** What came just before it in the note or the conversation, oldest first. */
  readonly before: readonly string[];
  readonly speaker: string | null;
  /** Who an assistant's "you" is: the last other speaker of the conversation. */
  readonly listener: string | null;
  readonly about: string | null;
  readonly topics: readonly string[];
}

/** A predicate, or "kin": the object is the subject's relative, and the topic is the kin word. */
export type Verb = Predicate | "kin";

/** What a model read, in the note's own words and not yet checked. */
export interface Reading {
  readonly sentence: string;
  readonly subject: string;
  readonly verb: Verb;
  readonly object: string | null;
  readonly topic: string | null;
  readonly stance: Stance;
  readonly hedged: boolean;
  readonly alongside: boolean;
  readonly when: string | null;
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
  readonly usage: Usage;
}

export interface Reader {
  /** The model's name, which is stored as the method of each claim. */
  readonly name: string;
  read(passage: Passage, signal?: AbortSignal): Promise<ReadResult>;
}

/** A checked claim that has no place in the log yet. */
export interface Statement extends Omit<Claim, "id" | "noteId" | "episodeId"> {
  readonly sentence: string | null;
}

/** Thrown by a check to reject one reading; the others go on. */
export class Unfit extends Error {}

export function totalUsage(usages: readonly Usage[]): Usage {
  const sum = (field: keyof Usage): number => usages.reduce((total, usage) => total + usage[field], 0);
  return { calls: sum("calls"), inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens") };
}

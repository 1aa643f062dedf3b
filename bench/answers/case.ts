import type { NoteInput } from "../../src/index.js";
import type { Half } from "../support/rig.js";

export interface Selection {
  readonly data: string;
  readonly half: Half;
}

export interface Question {
  readonly id: string;
  readonly question: string;
  /** Any one of them is right. */
  readonly answers: readonly string[];
  /** Values that held at another time. A reply that gives one is wrong, even beside the right one. */
  readonly outdated: readonly string[];
}

/** Notes that share a scope, and the questions that are asked of them. */
export interface Case {
  readonly id: string;
  readonly about?: string;
  readonly now: Date;
  readonly notes: readonly (NoteInput & { eventTime: Date })[];
  readonly questions: readonly Question[];
}

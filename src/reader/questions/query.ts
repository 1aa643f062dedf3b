import type { Predicate } from "../../../predicates/index.js";

/** What is made of the facts. */
export const OPERATIONS = ["get", "count", "when", "duration", "compare", "relation"] as const;
export type Operation = (typeof OPERATIONS)[number];

/** Which of the last step's facts are meant. */
export const SELECTIONS = ["holding", "previous", "first", "next", "began", "ended", "changed", "ever", "not"] as const;
export type Selection = (typeof SELECTIONS)[number];

export const MOST_STEPS = 5;

export interface QueryStep {
  /** With `kin`, the topic is the kin word. */
  readonly verb: Predicate | "kin" | "colleague";
  /** Whether it goes from a fact's object to its subject. */
  readonly inverse: boolean;
  readonly topic: string | null;
  /** The value that the question itself gives. */
  readonly object: string | null;
}

export interface QueryPath {
  /** A name as the question writes it, `I`, `-` for whoever the scope is about, or `*` for anyone. */
  readonly start: string;
  readonly steps: readonly QueryStep[];
}

/** A question in the language that docs/questions.md describes. */
export interface Query {
  readonly operation: Operation;
  readonly selection: Selection;
  /** Two for `compare` and `relation`, and otherwise one. */
  readonly paths: readonly QueryPath[];
  /** The words that say which time is meant. */
  readonly when: string | null;
}

/** What a reader makes of a question. */
export interface QuestionReading {
  readonly query?: Query;
  /** The slots that it asks for, from a reader that writes no query. */
  readonly slots?: readonly QueryStep[];
}

export interface QuestionReader {
  /** One model call. It sees the question alone, so the same question always makes the same prompt. */
  read(question: string, signal?: AbortSignal): Promise<QuestionReading>;
}

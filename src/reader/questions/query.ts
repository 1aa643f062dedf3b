import type { Predicate } from "../../../predicates/index.js";

export const OPERATIONS = ["get", "count", "previous", "first", "when", "duration", "compare", "relation"] as const;
export type Operation = (typeof OPERATIONS)[number];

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
  /** A name as the question writes it, `I`, or `-` for whoever the scope is about. */
  readonly start: string;
  readonly steps: readonly QueryStep[];
}

/** A question in the language that `training/README.md` describes. */
export interface Query {
  readonly operation: Operation;
  /** Two for `compare` and `relation`, and otherwise one. */
  readonly paths: readonly QueryPath[];
  /** The words that say which time is meant. */
  readonly when: string | null;
}

/** What a query for one question may be made of. */
export interface Choices {
  readonly starts: readonly string[];
  /** The first steps that there are facts for, or that the question's words point to. */
  readonly slots: readonly Omit<QueryStep, "object">[];
  /** The kin words in the question. */
  readonly kin: readonly string[];
}

export interface QueryReading extends Query {
  /** The model's probability for it, if the model gives one. It is low when the grammar forced the model's hand. */
  readonly certainty?: number;
}

export interface QuestionReader {
  readonly name: string;
  /** One model call. Undefined if no query fits the question. */
  read(question: string, choices: Choices, signal?: AbortSignal): Promise<QueryReading | undefined>;
}

import type { Predicate } from "../../predicates/index.js";
import type { Instant, Precision } from "./instant.js";

export const STANCES = ["holds", "ended", "never"] as const;
export type Stance = (typeof STANCES)[number];

export const SOURCES = ["system_of_record", "user_statement", "tool_result", "document", "agent_inference"] as const;
export type Source = (typeof SOURCES)[number];

export const INFERENCE = 0;

export const RANKS: Readonly<Record<Source, { rank: number; confidence: number; phrase: string }>> = {
  system_of_record: { rank: 2, confidence: 1, phrase: "the system of record" },
  user_statement: { rank: 1, confidence: 0.9, phrase: "a user's statement" },
  tool_result: { rank: 1, confidence: 0.9, phrase: "a tool's result" },
  document: { rank: 1, confidence: 0.9, phrase: "a document" },
  agent_inference: { rank: INFERENCE, confidence: 0.5, phrase: "a guess" },
};

/** An entity or a value. Two are the same when their keys are. */
export interface Term {
  readonly key: string;
  readonly name: string;
}

export type ObjectKind = "entity" | "value";

/** One thing that a note said. */
export interface Claim {
  readonly id: string;
  readonly noteId: string;
  readonly episodeId: string;
  readonly subject: Term;
  readonly predicate: Predicate;
  /** Null only on an `ended` or a `never`, which then matches any object. */
  readonly object: Term | null;
  readonly objectKind: ObjectKind;
  readonly topic: string | null;
  readonly stance: Stance;
  readonly source: Source;
  readonly confidence: number;
  readonly eventTime: Instant;
  readonly utcOffset: number;
  readonly validFrom: Instant | null;
  readonly validTo: Instant | null;
  readonly precision: Precision | null;
  readonly ongoing: boolean;
  readonly alongside: boolean;
}

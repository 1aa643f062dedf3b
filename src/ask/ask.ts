import { z } from "zod";
import { countUse } from "../recall/query.js";
import type { RecallExplanation } from "../recall/recall.js";
import type { ScopeContext } from "../scope/context.js";
import type { Fact } from "../scope/facts.js";
import { type CallOptions, name, parse, time } from "../scope/fields.js";

const QUESTION_LENGTH = 2000;

export const askSchema = z.strictObject({
  question: z
    .string()
    .max(QUESTION_LENGTH, `is longer than the limit of ${QUESTION_LENGTH} characters`)
    .describe("A question, in plain words."),
  speaker: name.optional().describe('Who "I" is in the question.'),
  asOf: time.optional().describe("The time at which the question is asked. Default: knownAt, or now."),
  knownAt: time.optional().describe("Answer as the memory would have at this time."),
  maxTokens: z
    .int()
    .min(1)
    .max(100_000)
    .optional()
    .describe("The budget of the context that the answering model is given, if no query fits. Default: 500."),
  explain: z.boolean().optional().describe("Also say how the question was read, and how each note was scored."),
  countUse,
});
export type AskInput = z.output<typeof askSchema>;
export type AskOptions = Omit<z.input<typeof askSchema>, "question"> & CallOptions;

export interface CitedNote {
  noteId: string;
  eventTime: string;
  /** The words that the answer rests on. Null for a claim that was asserted with no text. */
  text: string | null;
}

/** Among its `notes`, those are `quoted` that the answering model was given. */
export interface AnswerExplanation extends RecallExplanation {
  /** The reader's query, or the slots that it saw in the question. */
  read: string | null;
  /** The query that fitted, even if the answer is the model's. */
  query: string | null;
  /** The words that this query takes no account of, and what it takes for granted. */
  ignored: string[];
  assumed: string[];
}

export interface Answer {
  /** In English, with its notes cited in square brackets. */
  answer: string;
  /**
   * `uncertain`: it assumes or ignores something, a later note may have changed it, or code could not bear it out.
   * `unknown`: the memory does not know. `unavailable`: it takes the answering model, which could not be run.
   */
  status: "answered" | "conflict" | "uncertain" | "unknown" | "unavailable";
  /** Whether code ran a query, or the answering model replied from recalled notes. */
  method: "query" | "model" | "none";
  /** The query that was run, as in `get I | kin # sister | works at`. */
  query?: string;
  /** The name of the model that replied. */
  model?: string;
  /** What a query came to, bare: names, a count, dates, "yes" or "after". */
  values: string[];
  facts: Fact[];
  notes: CitedNote[];
  /** With `explain`. */
  explain?: AnswerExplanation;
  /** There if a model could not be run. */
  warnings?: string[];
}

export interface Asking {
  /** Answers from the memory alone, and cites its notes. Where a typed query fits, code works the answer out. */
  ask(question: string, options?: AskOptions): Promise<Answer>;
}

export function asking(context: ScopeContext): Asking {
  return {
    async ask(question, options) {
      const query = parse(askSchema, { ...options, question });
      const { Answering } = await import("./answer.js");
      return new Answering(context, query, options?.signal).answer();
    },
  };
}

import { z } from "zod";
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
});
export type AskOptions = Omit<z.input<typeof askSchema>, "question"> & CallOptions;

export interface CitedNote {
  noteId: string;
  eventTime: string;
  /** The words that the answer rests on. Null for a claim that was asserted with no text. */
  text: string | null;
}

export interface Answer {
  /** In English, with its notes cited in square brackets. */
  answer: string;
  /**
   * `uncertain`: it rests on an assumption, or a later note may have changed it. `unknown`: the memory does not know.
   * `unavailable`: it takes the answering model, which could not be run.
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
      const { Question } = await import("./question.js");
      return new Question(context, query, options?.signal).answer();
    },
  };
}

import { z } from "zod";
import type { EpisodeFilter } from "../graph/search/index.js";
import { instantOf, metadataFilter, name, predicate, time } from "../scope/fields.js";
import type { Instant } from "../timeline/index.js";

const QUESTION_LENGTH = 20_000;
const DEFAULTS = { maxTokens: 1000, limit: 10 };
const AUDIT_DEFAULTS = { maxTokens: 20_000, limit: 50 };

export const maxTokens = z.int().min(1).max(1_000_000).optional();

export const countUse = z
  .boolean()
  .optional()
  .describe("False only looks: what it finds fades as if unused. Default: true.");

export const recallSchema = z.strictObject({
  question: z
    .string()
    .max(QUESTION_LENGTH, `is longer than the limit of ${QUESTION_LENGTH} characters`)
    .describe("A question or some keywords, in plain words."),
  speaker: name.optional().describe('Who "I" is in the question.'),
  predicate: predicate.optional().describe("Only facts with this predicate, and the notes that state them."),
  metadata: metadataFilter.optional().describe("Only the notes whose metadata has these values, and their facts."),
  asOf: time.optional().describe("The time in the world to answer for. Default: knownAt, or now."),
  knownAt: time.optional().describe("Answer as the memory would have at this time."),
  maxTokens: maxTokens.describe("The context's budget. Default: 1,000."),
  limit: z.int().min(1).max(100).optional().describe("The most notes to quote. Default: 10."),
  profile: z.boolean().optional().describe("Lead with the profile. Default: true, unless there is a filter."),
  includeArchived: z.boolean().optional().describe("Also what has faded from disuse and is not asked for by name."),
  audit: z.boolean().optional().describe("Withhold nothing, and label each fact and sentence with its status."),
  explain: z.boolean().optional().describe("Also say how the question was read, and how each note was scored."),
  countUse,
});
export type RecallInput = z.output<typeof recallSchema>;

type Optional = "speaker" | "predicate" | "metadata";

/** A call of `recall`, with its defaults filled in. */
export interface Query extends Required<Omit<RecallInput, Optional | "asOf" | "knownAt">>, Pick<RecallInput, Optional> {
  readonly asOf?: Instant;
  readonly knownAt?: Instant;
  readonly filter: EpisodeFilter;
}

export function queryOf(scope: string, given: RecallInput): Query {
  const { question, speaker, predicate, metadata, audit = false, includeArchived = audit, explain = false } = given;
  const defaults = audit ? AUDIT_DEFAULTS : DEFAULTS;
  const { maxTokens = defaults.maxTokens, limit = defaults.limit, profile = !predicate && !metadata } = given;
  const times = { asOf: instantOf(given.asOf), knownAt: instantOf(given.knownAt) };
  return {
    ...{ question, speaker, predicate, metadata, audit, includeArchived, explain, maxTokens, limit, profile, ...times },
    countUse: given.countUse ?? true,
    filter: { scope, ...times, predicate, metadata, withRetracted: audit },
  };
}

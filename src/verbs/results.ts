import { z } from "zod";
import { type ErrorCode, PREDICATE_NAMES, SOURCES } from "../index.js";
import { FACT_STATUSES, OUTCOMES, STANCES } from "../timeline/index.js";

export const predicate = z.enum(PREDICATE_NAMES);
export const source = z.enum(SOURCES);
export const factStatus = z.enum(FACT_STATUSES);
export const stance = z.enum(STANCES);
export const text = z.string();
export const count = z.number();
export const isoTime = z.string().meta({ format: "date-time" });

export const metadata = z.record(text, z.unknown());

const edge = z.object({
  id: text,
  subject: text,
  subjectKey: text.optional(),
  predicate,
  object: text,
  objectKey: text.optional(),
  objectKind: z.enum(["entity", "value"]),
  topic: text.nullable(),
  validFrom: isoTime,
  validTo: isoTime.nullable(),
  recordedAt: isoTime,
  source,
  confidence: z.number(),
  noteId: text,
  claimId: text,
});

export const fact = edge.extend({ status: factStatus, archived: z.boolean(), previous: text.nullable() });
export const challenger = edge.extend({ stance, reason: text });

export const citation = z.object({
  noteId: text,
  claimId: text,
  text: text.nullable(),
  sentence: text.nullable(),
  eventTime: isoTime,
  recordedAt: isoTime,
  source,
  origin: text.nullable(),
  speaker: text.nullable(),
});

export const namePair = z.object({ kind: z.enum(["entity", "topic"]), from: text, to: text });

const usage = z.object({ calls: count, inputTokens: count, outputTokens: count });

export const storedClaim = z.object({
  claimId: text,
  outcome: z.enum(OUTCOMES).exclude(["rejected"]),
  reason: text,
  subject: text,
  subjectKey: text.optional(),
  objectKey: text.optional(),
  predicate,
  object: text.nullable(),
  topic: text.nullable(),
  stance,
  source,
  alongside: z.boolean(),
  validFrom: isoTime.nullable(),
  validTo: isoTime.nullable(),
});
const rejectedClaim = z.object({ claimId: z.null(), outcome: z.literal("rejected"), reason: text, said: text });

export const receipt = z.object({
  noteId: text,
  recordedAt: isoTime,
  state: z.enum(["read", "pending", "failed", "duplicate"]),
  edited: z.literal(true).optional(),
  claims: z.array(z.union([storedClaim, rejectedClaim])),
  error: z.object({ code: text as z.ZodType<ErrorCode>, message: text }).optional(),
  warnings: z.array(text).optional(),
  usage: usage.optional(),
});

export const recallExplanation = z.object({
  words: z.array(text),
  meaning: text,
  entities: z.array(text),
  period: z.object({ from: isoTime.nullable(), to: isoTime.nullable() }).nullable(),
  notes: z.array(
    z.object({
      noteId: text,
      part: count,
      score: z.number().nullable(),
      signals: z.object({
        text: z.number(),
        meaning: z.number(),
        reply: z.number(),
        neighbours: z.number(),
        conversation: z.number(),
        speaker: z.number(),
        period: z.number(),
        substance: z.number(),
        reranker: z.number().nullable(),
      }),
      follows: text.optional(),
      outcome: z.enum(["quoted", "withheld", "no room", "left out"]),
    }),
  ),
});

const sentence = z.object({ text, status: z.enum(["retracted", "outranked", "overruled", "past", "current"]) });
export const episode = z.object({
  noteId: text,
  text,
  eventTime: isoTime,
  source,
  origin: text.nullable(),
  speaker: text.nullable(),
  metadata: metadata.optional(),
  score: z.number(),
  archived: z.boolean(),
  repeats: count,
  sentences: z.array(sentence).optional(),
});

export const recalledFact = fact.extend({
  standing: z.enum(["holds", "planned", "past"]),
  conflict: z.boolean(),
  statedAt: isoTime,
  doubt: z.object({ noteId: text, sentence: text, eventTime: isoTime }).optional(),
});

export const jointRecall = z.object({
  context: text,
  facts: z.array(recalledFact.extend({ scope: text })),
  episodes: z.array(episode.extend({ scope: text })),
  withheld: count,
  warnings: z.array(text).optional(),
});

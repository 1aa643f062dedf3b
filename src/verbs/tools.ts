import { z } from "zod";
import { PREDICATES } from "../index.js";
import { name } from "../scope/fields.js";
import { claimSchema, listOf } from "../write/claim-input.js";
import { VERBS } from "./index.js";
import * as texts from "./text.js";
import { toolOf } from "./tool.js";

const DEFAULT_LIMIT = 10;
/** For what takes several lines each. */
const FEW = 3;
const MAX_LIMIT = 50;
const RECALL_TOKENS = 600;

const limit = z.int().min(1).max(MAX_LIMIT).optional().describe("The most to list. Default: a few.");
const limited = <Given extends { limit?: number }>(given: Given): Given => ({
  ...given,
  limit: given.limit ?? DEFAULT_LIMIT,
});

const FILTERS = { subject: true, predicate: true, object: true, topic: true, knownAt: true, cursor: true } as const;
const lookUp = VERBS.current.input.pick({ ...FILTERS, asOf: true }).extend({ limit });

const meanings = Object.entries(PREDICATES).map(([name, { meaning }]) => `${name}: ${meaning}`);
const claim = z
  .strictObject(claimSchema.shape)
  .pick({
    subject: true,
    object: true,
    objectKind: true,
    topic: true,
    stance: true,
    validFrom: true,
    validTo: true,
    precision: true,
    ongoing: true,
    alongside: true,
  })
  .extend({ predicate: claimSchema.shape.predicate.describe(meanings.join("; ")) });
const claims = listOf(claim).optional().describe("All that the note says, already typed. No model then reads it.");
const replaces = z
  .array(name)
  .optional()
  .describe(
    "The ids of facts or notes, such as a decision record, that this one supersedes. Recall cites them in brackets.",
  );

/**
 * What a model may do. Its arguments are picked one by one, since many would let it pass for a better source: `source`,
 * `confidence`, `origin`, `speaker`, and `noteId`, by which it could rewrite another's note.
 */
export const TOOLS = {
  remember: toolOf(VERBS.remember, {
    input: VERBS.remember.input.pick({ text: true, eventTime: true, entities: true }).extend({ replaces, claims }),
    complete: (note, { source, speaker }) => ({ ...note, source, speaker, origin: "agent" }),
    text: texts.rememberedText,
  }),

  recall: toolOf(VERBS.recall, {
    input: VERBS.recall.input.pick({ question: true, predicate: true, asOf: true, knownAt: true }),
    complete: (given, { speaker }) => ({ ...given, speaker, maxTokens: RECALL_TOKENS }),
    text: texts.recallText,
  }),

  profile: toolOf(VERBS.profile, {
    input: VERBS.profile.input.pick({}),
    complete: (_, { speaker }) => ({ speaker, maxTokens: RECALL_TOKENS }),
    text: texts.profileText,
  }),

  pin: toolOf(VERBS.pin, {
    input: VERBS.pin.input.pick({ factId: true }),
    complete: (given) => given,
    text: texts.pinText,
  }),

  unpin: toolOf(VERBS.unpin, {
    input: VERBS.unpin.input.pick({ factId: true }),
    complete: (given) => given,
    text: texts.pinText,
  }),

  ask: toolOf(VERBS.ask, {
    input: VERBS.ask.input.pick({ question: true, asOf: true, knownAt: true }),
    complete: (given, { speaker }) => ({ ...given, speaker }),
    text: texts.answerText,
  }),

  current: toolOf(VERBS.current, { input: lookUp, complete: limited, text: texts.currentText }),

  history: toolOf(VERBS.history, {
    input: VERBS.history.input.pick({ ...FILTERS, status: true }).extend({ limit }),
    complete: limited,
    text: texts.historyText,
  }),

  trace: toolOf(VERBS.trace, {
    input: lookUp,
    complete: (given) => ({ ...given, limit: given.limit ?? FEW }),
    text: texts.traceText,
  }),

  related: toolOf(VERBS.related, {
    input: VERBS.related.input
      .pick({ name: true, relation: true, direction: true, topic: true, asOf: true })
      .extend({ limit }),
    complete: limited,
    text: texts.relativesText,
  }),

  retract: toolOf(VERBS.retract, {
    input: z
      .strictObject(VERBS.retract.input.shape)
      .pick({ noteId: true, factId: true })
      .refine(({ noteId, factId }) => !noteId !== !factId, "needs one of noteId and factId"),
    // A user must be able to say "forget what I told you", but that does not reach a system of record.
    complete: (given, { source }) =>
      ({ ...given, upTo: source === "agent_inference" ? "user_statement" : source }) as const,
    text: texts.retractionText,
  }),

  review: toolOf(VERBS.review, {
    input: VERBS.review.input.pick({ kind: true }).extend({ limit }),
    complete: (given) => ({ ...given, limit: given.limit ?? FEW }),
    text: texts.reviewText,
  }),

  confirm: toolOf(VERBS.confirm, {
    input: VERBS.confirm.input.pick({ factId: true }),
    complete: (given, { source }) => ({ ...given, source }),
    text: texts.receiptText,
  }),

  consolidate: toolOf(VERBS.consolidate, {
    input: VERBS.consolidate.input.pick({ dryRun: true }),
    complete: (given) => given,
    text: texts.consolidationText,
  }),

  status: toolOf(VERBS.status, { input: VERBS.status.input, complete: (given) => given, text: texts.statusText }),
};

/** The tools that a framework's agent gets. Upkeep is for MCP, where a person can ask for it. */
export const AGENT_TOOLS = ["remember", "recall", "ask", "current", "history", "trace", "related", "retract"] as const;

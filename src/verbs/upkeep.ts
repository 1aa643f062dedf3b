import { z } from "zod";
import { REVIEW_KINDS } from "../review/concern.js";
import { retrySchema } from "../review/retry.js";
import { confirmSchema, consolidateSchema, reviewSchema } from "../review/review.js";
import { AGES } from "../review/status.js";
import { rebuildSchema } from "../transfer/transfer.js";
import { count, fact, factStatus, isoTime, namePair, predicate, receipt, text } from "./results.js";
import { defineVerb, nothing } from "./verb.js";

const factsAndEpisodes = z.object({ facts: count, episodes: count });
const byStatus = z.record(factStatus, count);

const reviewItem = z.object({
  kind: z.enum(REVIEW_KINDS),
  score: z.number(),
  reason: text,
  question: text,
  facts: z.array(fact),
  alias: namePair.optional(),
  name: text.optional(),
  claimId: text.optional(),
  candidates: z.array(z.object({ name: text, key: text })).optional(),
  noteId: text.optional(),
});

export const review = defineVerb({
  description: "List what is probably stale or wrong, most pressing first, each with a question to ask the user.",
  effect: "reads",
  input: reviewSchema,
  output: z.object({
    items: z.array(reviewItem),
    total: count,
    kinds: z.partialRecord(z.enum(REVIEW_KINDS), count).optional(),
  }),
  run: (memory, query, options) => memory.review(query, options),
});

export const confirm = defineVerb({
  description: "Record that a current fact still holds.",
  effect: "writes",
  input: confirmSchema,
  output: receipt,
  run: (memory, target, options) => memory.confirm(target, options),
});

export const retry = defineVerb({
  description: "Read one note now that failed or waits, even if it was given up.",
  effect: "writes",
  input: retrySchema,
  output: receipt,
  run: (memory, note, options) => memory.retry(note, options),
});

export const consolidate = defineVerb({
  description: "Fold repeated notes, archive what has faded, and report contradictions. It never changes what holds.",
  effect: "writes",
  input: consolidateSchema,
  output: z.object({
    dryRun: z.boolean(),
    folded: count,
    doubted: count,
    archived: factsAndEpisodes,
    changes: z.array(
      z.object({
        action: z.enum(["folded", "doubted", "archived"]),
        of: z.enum(["fact", "episode"]),
        noteId: text,
        text,
      }),
    ),
    contradictions: z.array(reviewItem),
  }),
  run: (memory, given, options) => memory.consolidate(given, options),
});

export const status = defineVerb({
  description: "Count the notes and facts, and list the notes that could not be read.",
  effect: "reads",
  input: nothing,
  output: z.object({
    scope: text,
    notes: z.object({ read: count, pending: count, failed: count }),
    episodes: count,
    awaitingEmbedding: count,
    pendingSince: isoTime.nullable(),
    entities: count,
    claims: count,
    facts: byStatus,
    predicates: z.partialRecord(predicate, byStatus),
    archived: factsAndEpisodes,
    folded: count,
    ages: z.record(z.enum(AGES), count),
    usage: z.object({
      uses: factsAndEpisodes,
      lastUsed: z.record(z.enum([...AGES, "never"]), count),
      mostUsed: z.array(z.object({ fact, uses: count, activation: z.number() })),
    }),
    stale: z.object({ facts: count, share: z.number(), estimated: z.boolean() }),
    failures: z.array(z.object({ noteId: text, text, error: text, attempts: count, retryAt: isoTime.nullable() })),
    givenUp: z.object({ notes: count, embeddings: count }),
  }),
  run: (memory, _, options) => memory.status(options),
});

export const rebuild = defineVerb({
  description: "Derive all edges again from the claims, and count those that differed.",
  effect: "writes",
  input: rebuildSchema,
  output: z.object({ missing: count, unfounded: count }),
  run: (memory, given, options) => memory.rebuild(given, options),
});

export const drop = defineVerb({
  description: "Delete the scope and all that is in it.",
  effect: "destroys",
  input: nothing,
  output: z.object({ dropped: text }),
  run: (memory, _, options) => memory.drop(options).then(() => ({ dropped: memory.scope })),
});

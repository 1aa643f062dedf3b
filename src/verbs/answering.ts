import { z } from "zod";
import { askSchema } from "../ask/ask.js";
import { pinSchema, profileSchema } from "../recall/profile.js";
import { recallSchema } from "../recall/recall.js";
import { querySchema, relatedSchema, relationshipSchema } from "../relations/related.js";
import { challenger, count, episode, fact, isoTime, recallExplanation, recalledFact, text } from "./results.js";
import { defineVerb } from "./verb.js";

const relatives = z.array(
  z.object({
    name: text,
    key: text.optional(),
    path: z.array(fact),
    assumes: text.optional(),
    conflict: z.literal(true).optional(),
  }),
);

export const related = defineVerb({
  description: "List who or what is tied to a name, including ties that follow from others, such as cousins.",
  effect: "reads",
  input: relatedSchema,
  output: relatives,
  run: (memory, { name, relation, ...rest }, options) => memory.related(name, relation, { ...rest, ...options }),
});

export const relationship = defineVerb({
  description: 'Name what one person is to another: "nephew" means that `to` is the nephew of `from`.',
  effect: "reads",
  input: relationshipSchema,
  output: relatives,
  run: (memory, { from, to, ...rest }, options) => memory.relationship(from, to, { ...rest, ...options }),
});

export const query = defineVerb({
  description: "Follow a chain of relations from a name, with no model.",
  effect: "reads",
  input: querySchema,
  output: relatives,
  run: (memory, chain, options) => memory.query(chain, options),
});

export const recall = defineVerb({
  description: "Search for the facts and notes that bear on a question. What is no longer true is left out.",
  effect: "reads",
  input: recallSchema,
  output: z.object({
    context: text,
    facts: z.array(recalledFact),
    episodes: z.array(episode),
    withheld: count,
    historical: z.boolean(),
    challengers: z.array(challenger).optional(),
    explain: recallExplanation.optional(),
    warnings: z.array(text).optional(),
  }),
  run: (memory, { question, ...rest }, options) => memory.recall(question, { ...rest, ...options }),
});

export const profile = defineVerb({
  description: "Get what to keep in mind whatever the question: standing instructions, core facts and pinned ones.",
  effect: "reads",
  input: profileSchema,
  output: z.object({ context: text, facts: z.array(recalledFact) }),
  run: (memory, given, options) => memory.profile(given, options),
});

const pinned = z.object({ fact, pinned: z.boolean() });

export const pin = defineVerb({
  description: "Put a fact in the profile, so that every recall gives it, or the value that takes its place.",
  effect: "writes",
  input: pinSchema,
  output: pinned,
  run: (memory, target, options) => memory.pin(target, options),
});

export const unpin = defineVerb({
  description: "Take a pinned fact out of the profile. It is not forgotten.",
  effect: "writes",
  input: pinSchema,
  output: pinned,
  run: (memory, target, options) => memory.unpin(target, options),
});

export const ask = defineVerb({
  description: "Answer a question from the memory alone, citing its notes, or say that the memory does not know.",
  effect: "reads",
  input: askSchema,
  output: z.object({
    answer: text,
    status: z.enum(["answered", "conflict", "uncertain", "unknown", "unavailable"]),
    method: z.enum(["query", "model", "none"]),
    query: text.optional(),
    model: text.optional(),
    values: z.array(text),
    facts: z.array(fact),
    notes: z.array(z.object({ noteId: text, eventTime: isoTime, text: text.nullable() })),
    explain: recallExplanation
      .extend({ read: text.nullable(), query: text.nullable(), ignored: z.array(text), assumed: z.array(text) })
      .optional(),
    warnings: z.array(text).optional(),
  }),
  run: (memory, { question, ...rest }, options) => memory.ask(question, { ...rest, ...options }),
});

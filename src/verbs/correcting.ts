import { z } from "zod";
import { aliasSchema, eraseSchema, retractSchema, unaliasSchema } from "../correct/correct.js";
import { count, fact, isoTime, namePair, storedClaim, text } from "./results.js";
import { defineVerb, nothing } from "./verb.js";

const aliasChange = namePair.extend({ withdrawn: z.array(fact), added: z.array(fact) });

export const retract = defineVerb({
  description:
    "Take back a note or a fact that was wrong. What it replaced holds again, and the audit trail is kept. " +
    "For something that has changed, store a new note instead.",
  effect: "destroys",
  input: retractSchema,
  output: z.object({
    recordedAt: isoTime,
    claims: z.array(storedClaim.omit({ outcome: true, reason: true }).extend({ noteId: text })),
  }),
  run: (memory, target, options) => memory.retract(target, options),
});

export const erase = defineVerb({
  description: "Delete a note or an entity at every knownAt. This cannot be undone.",
  effect: "destroys",
  input: eraseSchema,
  output: z.object({
    notes: z.array(text),
    redacted: z.array(text),
    claims: count,
    namesakes: z.array(text),
    undecided: z.array(text),
  }),
  run: (memory, target, options) => memory.erase(target, options),
});

export const alias = defineVerb({
  description: "Join two names, or two topics, into one timeline.",
  effect: "writes",
  input: aliasSchema,
  output: aliasChange,
  run: (memory, pair, options) => memory.alias(pair, options),
});

export const unalias = defineVerb({
  description: "Undo an alias.",
  effect: "writes",
  input: unaliasSchema,
  output: aliasChange,
  run: (memory, pair, options) => memory.unalias(pair, options),
});

export const aliases = defineVerb({
  description: "List the aliases in force, oldest first.",
  effect: "reads",
  input: nothing,
  output: z.array(
    namePair.extend({ toKey: text.optional(), recordedAt: isoTime, automatic: z.literal(true).optional() }),
  ),
  run: (memory, _, options) => memory.aliases(options),
});

import { z } from "zod";
import { count, factStatus, predicate, text } from "./results.js";
import { defineVerb, nothing } from "./verb.js";

const byStatus = z.record(factStatus, count);

export const status = defineVerb({
  description: "Count the notes and facts, and list the notes that could not be read.",
  effect: "reads",
  input: nothing,
  output: z.object({
    scope: text,
    notes: z.object({ read: count, pending: count, failed: count }),
    episodes: count,
    awaitingEmbedding: count,
    entities: count,
    claims: count,
    facts: byStatus,
    predicates: z.partialRecord(predicate, byStatus),
    failures: z.array(z.object({ noteId: text, text, error: text })),
  }),
  run: (memory, _, options) => memory.status(options),
});

export const drop = defineVerb({
  description: "Delete the scope and all that is in it.",
  effect: "destroys",
  input: nothing,
  output: z.object({ dropped: text }),
  run: (memory, _, options) => memory.drop(options).then(() => ({ dropped: memory.scope })),
});

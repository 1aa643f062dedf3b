import { z } from "zod";
import { changesSchema } from "../lookup/changes.js";
import { currentSchema, historySchema } from "../lookup/look-up.js";
import { notesSchema } from "../lookup/notes.js";
import { challenger, citation, fact, isoTime, metadata, source, text } from "./results.js";
import { defineVerb } from "./verb.js";

const page = z.object({ facts: z.array(fact), cursor: text.optional() });
const lookUp = page.extend({
  status: z.enum(["ok", "not_found", "conflict"]),
  challengers: z.array(challenger),
  topics: z.array(text).optional(),
  nearNames: z.array(text).optional(),
  namesakes: z.array(z.object({ name: text, key: text })).optional(),
});
const tracedFact = fact.extend({
  note: citation,
  method: text,
  replaced: z.array(fact),
  corroboration: z.array(citation),
});

export const current = defineVerb({
  description: "Look up what holds now, or at asOf, by exact name. Every filter is optional.",
  effect: "reads",
  input: currentSchema,
  output: lookUp,
  run: (memory, query, options) => memory.current(query, options),
});

export const history = defineVerb({
  description: "List every value with the period in which it held, oldest first.",
  effect: "reads",
  input: historySchema,
  output: page,
  run: (memory, query, options) => memory.history(query, options),
});

export const trace = defineVerb({
  description: "Show why a fact is believed: the note that said it, what it replaced, and what corroborates it.",
  effect: "reads",
  input: currentSchema,
  output: lookUp.extend({ facts: z.array(tracedFact) }),
  run: (memory, query, options) => memory.trace(query, options),
});

export const changes = defineVerb({
  description: "List the record times at which the scope changed: the values of knownAt that can alter an answer.",
  effect: "reads",
  input: changesSchema,
  output: z.object({ times: z.array(isoTime) }),
  run: (memory, query, options) => memory.changes(query, options),
});

const note = z.object({
  noteId: text,
  text: text.nullable(),
  eventTime: isoTime,
  createdAt: isoTime,
  recordedAt: isoTime,
  source,
  origin: text.nullable(),
  speaker: text.nullable(),
  conversation: text.nullable(),
  metadata: metadata.nullable(),
  state: z.enum(["pending", "read", "failed"]),
});

export const notes = defineVerb({
  description: "List the notes, the latest said first, or get one by its id.",
  effect: "reads",
  input: notesSchema,
  output: z.object({ notes: z.array(note), cursor: text.optional() }),
  run: (memory, query, options) => memory.notes(query, options),
});

import { z } from "zod";
import { ENTITY_KINDS } from "../../predicates/index.js";
import { editSchema, undoSchema } from "../correct/edit-input.js";
import { inspectEntitySchema } from "../lookup/inspect-entity.js";
import { inspectFactSchema } from "../lookup/inspect-fact.js";
import { inspectNoteSchema } from "../lookup/inspect-note.js";
import { overviewSchema } from "../lookup/overview.js";
import { searchSchema } from "../lookup/search.js";
import { challenger, citation, fact, isoTime, source, storedClaim, text } from "./results.js";
import { defineVerb } from "./verb.js";

const facts = z.array(fact);
const named = z.object({ name: text, key: text.optional() });
const entity = named.extend({ kinds: z.array(z.enum(ENTITY_KINDS)) });
const note = z.object({
  noteId: text,
  text: text.nullable(),
  eventTime: isoTime,
  recordedAt: isoTime,
  source,
  origin: text.nullable(),
  speaker: text.nullable(),
  state: z.enum(["pending", "read", "failed"]),
});

export const overview = defineVerb({
  description: "List what holds now, a page of subjects at a time, by name.",
  effect: "reads",
  input: overviewSchema,
  output: z.object({
    subjects: z.array(entity.extend({ facts: z.array(fact.extend({ conflict: z.boolean() })), more: z.boolean() })),
    cursor: text.optional(),
  }),
  run: (memory, query, options) => memory.overview(query, options),
});

export const search = defineVerb({
  description: "Find names and values by any part of them, and notes by the beginnings of their words.",
  effect: "reads",
  input: searchSchema,
  output: z.object({
    entities: z.array(entity.extend({ facts })),
    values: facts,
    notes: z.array(note),
    nearNames: z.array(text),
    more: z.boolean(),
  }),
  run: (memory, query, options) => memory.search(query, options),
});

export const inspectEntity = defineVerb({
  description: "Give one entity's facts of every period, its other names, its family and its notes.",
  effect: "reads",
  input: inspectEntitySchema,
  output: entity.extend({
    now: isoTime,
    aliases: z.array(named.extend({ to: named, automatic: z.boolean() })),
    facts: z.array(fact.extend({ disputed: z.array(z.object({ from: isoTime, to: isoTime.nullable() })) })),
    family: facts,
    notes: z.array(note),
    changes: z.array(isoTime),
    more: z.object({ facts: z.boolean(), notes: z.boolean() }),
  }),
  run: (memory, query, options) => memory.inspectEntity(query, options),
});

export const inspectFact = defineVerb({
  description: "Give one fact with its notes, what it replaced, its rivals and its challengers.",
  effect: "reads",
  input: inspectFactSchema,
  output: fact.extend({
    note: citation,
    method: text,
    replaced: facts,
    corroboration: z.array(citation),
    pinned: z.boolean(),
    endings: z.array(citation),
    rivals: facts,
    challengers: z.array(challenger.extend({ note: citation })),
  }),
  run: (memory, query, options) => memory.inspectFact(query, options),
});

export const inspectNote = defineVerb({
  description: "Give one note with its claims, even if it is retracted.",
  effect: "reads",
  input: inspectNoteSchema,
  output: note.extend({
    retractedAt: isoTime.nullable(),
    method: text.nullable(),
    error: text.nullable(),
    claims: z.array(storedClaim.omit({ outcome: true, reason: true }).extend({ retracted: z.boolean() })),
  }),
  run: (memory, query, options) => memory.inspectNote(query, options),
});

export const edit = defineVerb({
  description: "Correct, end, keep or retract a fact, or undo that. The result says what changed, and how to undo it.",
  effect: "destroys",
  input: editSchema,
  output: z.object({ recordedAt: isoTime, withdrawn: facts, added: facts, undo: undoSchema.nullable() }),
  run: (memory, given, options) => memory.edit(given, options),
});

import { z } from "zod";
import { PREDICATE_NAMES, PREDICATES } from "../../../predicates/index.js";
import type { Chat } from "../../models/chat.js";
import { MOST_STEPS, OPERATIONS, type QuestionReader, SELECTIONS } from "./query.js";

const INSTRUCTIONS = `Turn a question about a memory into a query. Do not answer it.

Reply with { operation, selection, paths: [{ start, steps: [{ verb, inverse, topic, object }] }], when }.
A path starts at a name as the question writes it, at "I" (the person asking), at "-" (the customer or project, or no one named) or at "*" (anyone), and takes steps.
A step follows a verb from subject to object, or with "inverse" from object to subject ("who lives in Vell?").
"topic" names the slot in a plain noun or two (car, dentist, shoe size), or is "". "object" is a value that the question itself gives, or "".
"when" copies the words that say which time is meant ("in June", "when the ticket was opened"), or is "".

Operations:
get: a value, a list, or yes or no. A stored number ("how many plants?") or date is also get.
count: how many facts there are ("how many cousins?").
when: the date on which a fact began or ended. duration: how long it has held.
compare: which of two dates is earlier, with two paths that each end in a date, a birthday or a trip.
relation: what the second start is to the first, with two paths that have no steps.
none: anything else, such as why, advice or a summary. It has no paths.

Selections, of the last step's facts:
holding: those that hold at the time meant. This is the usual one.
previous: the one before. first: the earliest. next: the coming one. ever: all, past ones too.
began, ended, changed: those that did so at the time meant. not: whoever lacks the value.

Verbs:
kin: a relative, with the kin word as topic
colleague: works at the same place
${PREDICATE_NAMES.map((predicate) => `${predicate}: ${PREDICATES[predicate].meaning}`).join("\n")}

"Where does my sister's partner work?" is get, holding, from I: kin (sister), kin (partner), works_at.
"Who at Acme lives in Vell?" is get, holding, from Acme: inverse works_at, located_in with the object Vell.`;

const step = z.object({
  verb: z.enum(["kin", "colleague", ...PREDICATE_NAMES]),
  inverse: z.boolean(),
  topic: z.string(),
  object: z.string(),
});
const SCHEMA = z.object({
  operation: z.enum([...OPERATIONS, "none"]),
  selection: z.enum(SELECTIONS),
  paths: z.array(z.object({ start: z.string(), steps: z.array(step).max(MOST_STEPS) })).max(2),
  when: z.string(),
});
/** The question's own words can supply these two. */
const ACCEPTED = SCHEMA.extend({
  operation: SCHEMA.shape.operation.catch("get"),
  selection: SCHEMA.shape.selection.catch("holding"),
});

export function promptedQuestionReader(chat: Chat): QuestionReader {
  return {
    async read(question, signal) {
      const messages = [
        { role: "system", content: INSTRUCTIONS },
        { role: "user", content: `Write the query.\nQuestion: ${question}` },
      ];
      const { operation, selection, paths, when } = (await chat.structured(messages, SCHEMA, ACCEPTED, signal)).reply;
      if (operation === "none") return {};
      const filled = paths.map(({ start, steps }) => ({
        start,
        steps: steps.map((step) => ({ ...step, topic: step.topic || null, object: step.object || null })),
      }));
      return { query: { operation, selection, paths: filled, when: when || null } };
    },
  };
}

import { z } from "zod";
import { PREDICATE_NAMES, PREDICATES } from "../../../predicates/index.js";
import type { Chat } from "../../models/chat.js";
import { type Choices, OPERATIONS, type Query, type QuestionReader } from "./query.js";

const VERBS = ["kin", "colleague", ...PREDICATE_NAMES] as const;
const MAX_STEPS = 5;

const INSTRUCTIONS = `Turn a question about a memory into a query. Do not answer it.

A path starts at a name, at "I" (the person asking) or at "-" (the customer, or no one named), and takes steps.
A step follows a verb from subject to object, or with "inverse" from object to subject ("who lives in Vell?").
"topic" names the slot, or is "". "object" is a value that the question itself gives, or "".
"when" copies the words that say which time is meant ("in June", "when the ticket was opened"), or is "".

Operations:
get: a value, a list, or yes or no. A stored number ("how many plants?") is also get.
count: how many facts there are ("how many cousins?").
previous: the value before the present one. first: the earliest value.
when: the date on which a fact began. duration: how long it has held.
compare: which of two dates is earlier, with two paths that each end in a date, a birthday or a trip.
relation: what the second start is to the first, with two paths that have no steps.
none: anything else, such as why, advice or a summary. It has no paths.

Verbs:
kin: a relative, with the kin word as topic
colleague: works at the same place
${PREDICATE_NAMES.map((predicate) => `${predicate}: ${PREDICATES[predicate].meaning}`).join("\n")}

"Where does my sister's partner work?" is get, from I: kin (sister), kin (partner), works_at.`;

function schemaOf<Start extends z.ZodType<string>>(start: Start) {
  const step = z.object({ verb: z.enum(VERBS), inverse: z.boolean(), topic: z.string(), object: z.string() });
  return z.object({
    operation: z.enum([...OPERATIONS, "none"]),
    paths: z.array(z.object({ start, steps: z.array(step).max(MAX_STEPS) })).max(2),
    when: z.string(),
  });
}

/** Prompts any capable chat model, held to the names that the question links to. */
export class OpenQuestionReader implements QuestionReader {
  readonly name: string;

  constructor(private readonly chat: Chat) {
    this.name = chat.name;
  }

  async read(question: string, { starts, slots }: Choices, signal?: AbortSignal): Promise<Query | undefined> {
    const listed = slots.map(
      ({ verb, inverse, topic }) => `${inverse ? "inverse " : ""}${verb}${topic ? ` (${topic})` : ""}`,
    );
    const messages = [
      { role: "system", content: INSTRUCTIONS },
      { role: "user", content: `Starts: ${starts.join("; ")}\nSlots: ${listed.join("; ")}\nQuestion: ${question}` },
    ];
    const { reply } = await this.chat.structured(messages, schemaOf(z.enum(starts)), schemaOf(z.string()), signal);
    if (reply.operation === "none") return undefined;
    const paths = reply.paths.map(({ start, steps }) => ({
      start,
      steps: steps.map((step) => ({ ...step, topic: step.topic || null, object: step.object || null })),
    }));
    return { operation: reply.operation, paths, when: reply.when || null };
  }
}

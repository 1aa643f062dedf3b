import { z } from "zod";
import { PREDICATE_NAMES, type SlotSpec } from "../../predicates/index.js";
import { unique } from "../collections.js";
import { Slots, takesTopic } from "../english/slots.js";
import { FactlineError } from "../errors.js";
import type { ScopeSettings } from "../graph/index.js";
import { LIMITS } from "../limits.js";
import { topicOf } from "../timeline/index.js";
import { list, name, parse, predicate, topic } from "./fields.js";

const slotSchema = z.strictObject({
  name: topic,
  predicate: predicate.optional().describe("It can be left out for a slot of the catalogue."),
  values: z.enum(["one", "many"]).optional().describe("How many hold at one time. Default: one."),
  alsoCalled: list(topic, { most: LIMITS.declaredAliases, of: "other words" }).optional(),
  core: z.boolean().optional().describe("It belongs in the profile."),
  endsWith: topic.optional().describe("The slot whose change ends or doubts this one."),
});
export type DeclaredSlot = z.input<typeof slotSchema>;

/** Lets through any object, so that a wrong field is reported by its name and with the slot's. */
const declaration = z.union([name, z.looseObject({ name }).meta(z.toJSONSchema(slotSchema, { io: "input" }))], {
  error: "must be a topic, or { name, predicate }",
}) as z.ZodType<string | DeclaredSlot, string | DeclaredSlot>;

export const scopeOptionsSchema = z
  .strictObject({
    about: name.optional().describe('Who the notes are about: the subject of "we", and of a sentence that has none.'),
    aliases: list(name, { most: LIMITS.declaredAliases, of: "aliases" })
      .optional()
      .describe("Other names for `about`."),
    topics: list(declaration, { most: LIMITS.declaredTopics, of: "topics" })
      .optional()
      .describe("The scope's own slots, each as a topic or in full. They override the catalogue's."),
  })
  .refine(({ about, aliases }) => about || !aliases?.length, {
    path: ["aliases"],
    error: "are other names for `about`, which is missing",
  });
export type ScopeOptions = z.input<typeof scopeOptionsSchema>;

export function declaredSlots(given: readonly (string | DeclaredSlot)[]): Pick<ScopeSettings, "topics" | "slots"> {
  const topics = unique(given.map((slot) => topicOf(typeof slot === "string" ? slot : slot.name)));
  const catalogue = new Slots();
  const slots = given.flatMap((slot) => (typeof slot === "string" ? [] : specOf(slot, catalogue)));
  const all = new Slots(topics, slots);
  for (const { name, endsWith } of slots)
    if (endsWith && !all.named(endsWith)) throw refusal(name, `endsWith: there is no slot "${endsWith}".`);
  return { topics, slots };
}

function specOf(given: DeclaredSlot, catalogue: Slots): SlotSpec {
  const name = topicOf(given.name);
  const { alsoCalled, endsWith, ...fields } = checked(given);
  const known = catalogue.all.find((slot) => slot.name === name);
  const predicate = fields.predicate ?? known?.predicate;
  const choice = `Use one of ${PREDICATE_NAMES.filter(takesTopic).join(", ")}.`;
  if (!predicate) throw refusal(given.name, `predicate: is missing. ${choice}`);
  if (!takesTopic(predicate)) throw refusal(given.name, `predicate: ${predicate} takes no topic. ${choice}`);
  return {
    ...known,
    ...fields,
    ...(alsoCalled && { alsoCalled: alsoCalled.map(topicOf) }),
    ...(endsWith && { endsWith: topicOf(endsWith) }),
    name,
    predicate,
  };
}

function checked(given: DeclaredSlot): z.output<typeof slotSchema> {
  try {
    return parse(slotSchema, given, "slot");
  } catch (error) {
    throw error instanceof FactlineError ? refusal(given.name, error.message) : error;
  }
}

function refusal(slot: string, reason: string): FactlineError {
  return new FactlineError("invalid_input", `topics: in the slot "${slot}", ${reason}`);
}

/** A declaration as a command line or a query string gives it: a topic, or a slot in JSON. */
export function declarationIn(text: string): string | DeclaredSlot {
  if (!text.trimStart().startsWith("{")) return text;
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new FactlineError("invalid_input", `topics: ${text.slice(0, 60)} is not JSON.`, { cause });
  }
}

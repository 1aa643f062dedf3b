import { z } from "zod";
import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { LIMITS } from "../limits.js";
import { entity, instantOf, isDay, list, momentOf, name, predicate, source, time, topic } from "../scope/fields.js";
import { PRECISIONS, STANCES } from "../timeline/index.js";

const claimFields = z.strictObject({
  subject: entity.describe('Who or what it is about. "I" is the speaker.'),
  predicate,
  object: z
    .preprocess(
      (value: z.input<typeof entity> | number | boolean | Date) =>
        value instanceof Date ? value.toJSON()?.slice(0, 10) : value,
      z.union([entity, z.number(), z.boolean()], { error: "must be a name, a value, or { name, key }" }),
    )
    .nullish()
    .describe("A name or a value. An ending may leave it out, and then ends any."),
  objectKind: z.enum(["entity", "value"]).optional().describe("For has_attribute. Default: value."),
  topic: topic.nullish().describe("The slot, for predicates that have one value per topic: database, billing."),
  stance: z.enum(STANCES).optional().describe("holds (default), ended, or never for what was never so."),
  source: source.optional(),
  confidence: z.number().min(0).max(1).optional(),
  eventTime: time.optional().describe("When it was said. Default: the note's."),
  validFrom: time.nullish().describe("When it began. Default: the event time."),
  validTo: time.nullish().describe("The first instant at which it no longer holds."),
  precision: z.enum(PRECISIONS).nullish().describe("How exact validFrom is."),
  ongoing: z.boolean().optional().describe("It has held from validFrom until it was said."),
  alongside: z.boolean().optional().describe("It holds beside the slot's other values, as a second job does."),
});

export type ClaimInput = z.input<typeof claimFields>;
export type CheckedClaim = z.output<typeof claimFields>;

export const claimSchema = claimFields.superRefine(checkClaim);

/** A claim for `assert`, which has no note around it to carry these two. */
export const assertionSchema = claimFields
  .extend({ noteId: name.optional(), origin: name.optional() })
  .superRefine(checkClaim);
export type Assertion = z.input<typeof assertionSchema>;

export function listOf<Item extends z.ZodType>(item: Item, least = 0): ReturnType<typeof list<Item>> {
  return list(item, { least, most: LIMITS.claimsPerCall, of: "claims for one call" });
}

function checkClaim(claim: CheckedClaim, context: z.RefinementCtx): void {
  const spec = PREDICATES[claim.predicate];
  const refuse = (field: keyof CheckedClaim, message: string): void =>
    context.addIssue({ code: "custom", path: [field], message });
  if (!spec) return;
  const hasObject = claim.object !== undefined && claim.object !== null;
  const [from, to] = [instantOf(claim.validFrom), instantOf(claim.validTo)];
  const kinds =
    spec.to === "value or entity" ? ["value", "entity"] : [takesValue(claim.predicate) ? "value" : "entity"];

  if (!hasObject && (claim.stance ?? "holds") === "holds")
    refuse("object", "is missing; only an ending can do without one");
  if (claim.topic && spec.values !== "one per topic") refuse("topic", `${claim.predicate} takes no topic`);
  if (claim.objectKind && !kinds.includes(claim.objectKind))
    refuse("objectKind", `the object of ${claim.predicate} is always: ${kinds[0]}`);
  if (from !== undefined && to !== undefined && to <= from)
    refuse("validTo", `${claim.validTo} is not after validFrom, ${claim.validFrom}`);
  if (hasObject && spec.to === "date" && !isDateFor(claim.predicate, claim.object)) {
    const forms = spec.timeless ? "1990-03-04, or --03-04 with no year" : "2027-03-04, 2027-03 or 2027-03-04T09:30Z";
    refuse("object", `${JSON.stringify(claim.object)} is not a real date such as ${forms}`);
  }
}

export function takesValue(predicate: Predicate): boolean {
  return ["value", "date", "value or entity"].includes(PREDICATES[predicate].to);
}

function isDateFor(predicate: Predicate, object: unknown): boolean {
  if (typeof object !== "string") return false;
  // 2000 was a leap year, so --02-29 passes.
  if (PREDICATES[predicate].timeless) return isDay(object.replace(/^-(?=-)/, "2000"));
  return isDay(`${object}-01`) || !Number.isNaN(momentOf(object).instant);
}

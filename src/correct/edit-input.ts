import { z } from "zod";
import { LIMITS } from "../limits.js";
import { entity, list, name, source, time } from "../scope/fields.js";

const MOST_DISMISSED = 100;

export const subjectHint = entity
  .optional()
  .describe("The entity at either end of the fact. With it, the fact is found without a walk of the scope.");

const shared = {
  source: source.optional().describe("The rank of what the edit states. Default: user_statement."),
  upTo: source.optional().describe("Refuse if it states, retracts or reinstates what ranks above this source."),
  dryRun: z.boolean().optional().describe("Report what it would do, and change nothing."),
};
const fact = { factId: name, subject: subjectHint };
const pairs = {
  from: entity,
  to: list(entity, { least: 1, most: MOST_DISMISSED, of: "names" }),
  kind: z.enum(["entity", "topic"]).optional().describe("What they are names of. Default: entity."),
};

const action = <Name extends string, Shape extends z.ZodRawShape>(name: Name, description: string, shape: Shape) =>
  z.strictObject({ action: z.literal(name), ...shape, ...shared }).describe(description);

const isOne = (...given: unknown[]): boolean => given.filter((value) => value !== undefined).length === 1;

const retract = action("retract", "It was wrong.", {
  factId: name.optional(),
  subject: subjectHint,
  claimId: name.optional(),
  noteId: name.optional(),
}).refine(({ factId, claimId, noteId }) => isOne(factId, claimId, noteId), "needs one of factId, claimId and noteId");

const reinstate = action("reinstate", "Undo a retraction.", {
  noteId: name.optional(),
  claimIds: list(name, { least: 1, most: LIMITS.claimsPerCall, of: "claims" }).optional(),
  inPlaceOf: name.optional().describe("With claimIds: the note that corrected them, which is retracted."),
})
  .refine(({ noteId, claimIds }) => isOne(noteId, claimIds), "needs one of noteId and claimIds")
  .refine(({ noteId, inPlaceOf }) => !noteId || !inPlaceOf, "inPlaceOf goes with claimIds");

const reopen = action("reopen", "Undo a dismissal.", pairs);

export const undoSchema = z.discriminatedUnion("action", [retract, reinstate, reopen]);

export const editSchema = z.discriminatedUnion("action", [
  action("correct", "Give a fact another value.", {
    ...fact,
    object: entity,
    from: time.optional().describe("When it changed. Without it, the old value was never right."),
  }),
  action("end", "It no longer holds.", { ...fact, at: time.optional().describe("Default: now.") }),
  action("keep", "Confirm a fact that holds or is planned, for the period that it has.", fact),
  action("accept", "State a challenger's claim again, at the rank of `source`.", { claimId: name }),
  action("dismiss", "Record that `from` is none of `to`, so that review stops asking.", pairs),
  retract,
  reinstate,
  reopen,
]);

export type Edit = z.input<typeof editSchema>;
export type Undo = z.output<typeof undoSchema>;
export type Checked<Action extends Edit["action"]> = Extract<z.output<typeof editSchema>, { action: Action }>;

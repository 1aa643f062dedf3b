import { z } from "zod";
import { FactlineError, type Memory, SOURCES, type Source } from "../index.js";
import { RANKS } from "../timeline/index.js";
import type { Verb } from "../verbs/index.js";
import { Refusal } from "./errors.js";

export const grantSchema = z.object({
  scopes: z.array(z.string()).nullable().describe("Null for all of them."),
  write: z.boolean(),
  upTo: z.enum(SOURCES),
});
/** What the caller's token allows. */
export type Grant = z.output<typeof grantSchema>;

export const EVERYTHING: Grant = { scopes: null, write: true, upTo: "system_of_record" };

type Fields = Record<string, unknown>;

/** The same refusal whether or not the scope exists. */
export function requireScope({ scopes }: Grant, scope: string): void {
  if (scopes && !scopes.includes(scope)) throw new Refusal("forbidden", "scope: the token is not for this one.");
}

export function requireWrite({ write, upTo }: Grant, rank: Source = upTo): void {
  if (!write) throw new Refusal("forbidden", "The token may only read.");
  if (RANKS[rank].rank > RANKS[upTo].rank)
    throw new Refusal("forbidden", `The token's highest rank is ${upTo}, and this call needs ${rank}.`);
}

/** A verb's checked input, held to the token's rank: it can neither write a higher one nor undo what one wrote. */
export async function withinRank(grant: Grant, verb: Verb, input: unknown, memory: Memory): Promise<unknown> {
  const { upTo } = grant;
  if (verb.effect === "reads" || upTo === "system_of_record") return input;
  const schema = verb.input instanceof z.ZodDiscriminatedUnion ? verb.input.options[0] : verb.input;
  const shape = schema instanceof z.ZodObject ? schema.shape : { source: true };
  const items = [input].flat() as Fields[];
  if ("upTo" in shape) return { ...items[0], upTo: lowerOf(upTo, items[0]?.upTo) };

  for (const { source } of items.flatMap((item) => [item, ...((item.claims as Fields[]) ?? [])]))
    requireWrite(grant, (source as Source) ?? upTo);
  const noteIds = new Set(items.flatMap(({ noteId }) => (typeof noteId === "string" ? noteId : [])));
  for (const noteId of noteIds) await requireNote(grant, memory, noteId);
  if (verb.effect === "destroys" && noteIds.size === 0) requireWrite(grant, "system_of_record");
  if (!("source" in shape)) {
    // Joining names or pinning a fact changes what the user's statements come to.
    requireWrite(grant, "user_statement");
    return input;
  }
  const ranked = items.map((item) => (upTo === "user_statement" ? item : { ...item, source: item.source ?? upTo }));
  return Array.isArray(input) ? ranked : ranked[0];
}

/** An id that is in use edits or erases its note. */
async function requireNote({ upTo }: Grant, memory: Memory, noteId: string): Promise<void> {
  await memory.retract({ noteId, upTo, dryRun: true }).catch((error: unknown) => {
    if (!(error instanceof FactlineError) || !["not_found", "invalid_input"].includes(error.code)) throw error;
    if (error.code === "invalid_input")
      throw new Refusal("forbidden", `noteId: that note ranks above the token's highest rank, ${upTo}.`);
  });
}

function lowerOf(upTo: Source, asked: unknown): Source {
  return asked && RANKS[asked as Source].rank < RANKS[upTo].rank ? (asked as Source) : upTo;
}

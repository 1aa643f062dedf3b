import { randomUUID } from "node:crypto";
import { z } from "zod";
import { throwIfAborted } from "../abort.js";
import { unique } from "../collections.js";
import { episodeTexts } from "../english/sentences.js";
import { FactlineError, messageOf } from "../errors.js";
import { type ScopeTransaction, SUPPLIED, takeLease, UNREAD } from "../graph/index.js";
import { LIMITS } from "../limits.js";
import { withoutRecalled } from "../reader/recalled.js";
import type { ScopeContext } from "../scope/context.js";
import { type CallOptions, list, metadata, momentOf, name, parse, source, text, time } from "../scope/fields.js";
import { masked } from "../secrets.js";
import { isoOf, SELF } from "../timeline/index.js";
import { type Assertion, assertionSchema, type CheckedClaim, claimSchema, listOf } from "./claim-input.js";
import { commitClaims } from "./commit.js";
import { locator } from "./locator.js";
import { type Draft, type Note, storeNote } from "./notes.js";
import { assignmentOf, newLease, readLeased } from "./read-note.js";
import type { Receipt } from "./receipt.js";
import { replacedBy, replacesSchema, withReplacements } from "./replace.js";
import { entityOf, statementOf } from "./statements.js";

export const noteSchema = z.strictObject({
  text: text(LIMITS.noteLength).describe("The note, in plain words."),
  eventTime: time.optional().describe("When it was said or written. Default: now."),
  source: source.optional().describe("Gives its rank. Default: user_statement, or agent_inference for the assistant."),
  origin: name.optional().describe('Where it came from, in free text: "billing export".'),
  speaker: name.optional().describe('Who "I" is in it.'),
  conversation: name.optional().describe("Pronouns resolve against the earlier notes of the same conversation."),
  noteId: name.optional().describe("The same id and text again is a no-op; with new text it is an edit."),
  entities: list(z.strictObject({ name, key: name }), { most: LIMITS.entitiesPerNote, of: "entities" })
    .optional()
    .describe("Who its names are, where several have one name."),
  metadata: metadata.optional().describe("Any JSON of your own. `recall` and `notes` can filter by it."),
  replaces: replacesSchema.optional().describe("The ids of facts or notes that no longer hold from this note on."),
  redact: z.boolean().optional().describe("True masks keys, tokens and passwords before anything is stored."),
  claims: listOf(claimSchema).optional().describe("What it says, already typed. No model then reads it."),
  extract: z.boolean().optional().describe("False stores the note and reads no claims from it."),
  wait: z.boolean().optional().describe("False returns once the note is stored, and leaves the reading to `work`."),
});
export type NoteInput = z.input<typeof noteSchema>;

const HOLDS_SECRET =
  "The note seems to hold a key, a token or a password, and was stored as it is. Erase it, and give `redact: true` to mask such text.";

const assertionsSchema = listOf(assertionSchema, 1);

export interface Writing {
  /** Stores a note, then reads it. A model's failure does not throw: the note is kept and the receipt says why. */
  remember(note: NoteInput & CallOptions, options?: CallOptions): Promise<Receipt>;
  /** Writes typed claims in one transaction, with no model. */
  assert(claims: (Assertion & CallOptions) | readonly Assertion[], options?: CallOptions): Promise<Receipt>;
}

export function writing(context: ScopeContext): Writing {
  return {
    async remember(note, options) {
      const { redact, ...given } = parse(noteSchema, note, "note");
      const content = { text: given.text, claims: given.claims, metadata: given.metadata };
      const safe = await masked(content);
      const signal = note.signal ?? options?.signal;
      const receipt = await remember(context, redact ? { ...given, ...safe } : given, signal);
      return withWarning(receipt, !redact && safe !== content ? HOLDS_SECRET : undefined, signal);
    },
    async assert(given, options) {
      const claims = Array.isArray(given)
        ? parse(assertionsSchema, given, "claims")
        : [parse(assertionSchema, given, "claim")];
      const draft = {
        ...identity(shared(claims, "noteId")),
        origin: shared(claims, "origin"),
        text: null,
        method: SUPPLIED,
      };
      const [{ eventTime, source } = {}] = claims;
      // A lone claim is the whole of its note. In a list each has its own time and source, and shares only the defaults.
      const own = claims.length === 1 ? { said: eventTime ? momentOf(eventTime) : undefined, source } : {};
      const signal = ("signal" in given ? given.signal : undefined) ?? options?.signal;
      return (await storeWithClaims(context, { ...draft, ...own }, claims, signal)).receipt;
    },
  };
}

async function remember(
  context: ScopeContext,
  input: z.output<typeof noteSchema>,
  signal?: AbortSignal,
): Promise<Receipt> {
  const { claims, extract = true, wait = true, eventTime, replaces, ...fields } = input;
  const { noteId, isIdNew } = identity(input.noteId);
  const text = withoutRecalled(input.text);
  if (text.trim() === "") {
    const warnings = ["The note holds only recalled context, which adds nothing."];
    return { noteId, recordedAt: context.runtime.clock().toISOString(), state: "duplicate", claims: [], warnings };
  }
  const entities = input.entities?.map((entity) => entityOf(entity, SELF));
  const said = eventTime ? momentOf(eventTime) : undefined;
  const replacing = !replaces?.length
    ? undefined
    : { given: replaces, find: (tx: ScopeTransaction) => replacedBy(tx, replaces) };
  const draft = { ...fields, entities, noteId, isIdNew, text, said, parts: episodeTexts(text), replaces: replacing };
  if (claims || !extract) {
    const method = claims ? SUPPLIED : UNREAD;
    const { note, receipt } = await storeWithClaims(context, { ...draft, method }, claims ?? [], signal);
    return wait && receipt.state === "read"
      ? withWarning(receipt, await embed(context, note, signal), signal)
      : receipt;
  }

  const { openingDateOf } = await import("../english/dates.js");
  const lease = newLease();
  const { note, change, assignment } = await context.write(async (tx) => {
    const ownDate: Draft["ownDate"] = (time) => openingDateOf(text, time);
    const stored = await storeNote(tx, { ...draft, method: null, ownDate }, wait ? lease : undefined);
    const isMine = wait && (stored.turns !== undefined || (await takeLease(tx, noteId, lease)));
    return { ...stored, assignment: isMine ? await assignmentOf(tx, stored.note, stored.turns) : undefined };
  }, signal);
  if (!assignment && change === "none") return duplicateOf(note);
  if (!assignment)
    return { noteId, recordedAt: isoOf(note[0].recordedAt), state: "pending", claims: [], ...markOf(change) };

  const [receipt, warning] = await Promise.all([
    readLeased(context, assignment, lease, signal),
    embed(context, note, signal),
  ]);
  return withWarning({ ...receipt, ...markOf(change) }, warning, signal);
}

function identity(noteId: string | undefined): Pick<Draft, "noteId" | "isIdNew"> {
  return noteId === undefined ? { noteId: randomUUID(), isIdNew: true } : { noteId };
}

function storeWithClaims(
  context: ScopeContext,
  draft: Draft & { method: string },
  claims: readonly CheckedClaim[],
  signal?: AbortSignal,
): Promise<{ note: Note; receipt: Receipt }> {
  const { noteId, method } = draft;
  return context.write(async (tx) => {
    const { note, change } = await storeNote(tx, { ...draft, supplied: claims.length > 0 ? claims : undefined });
    if (change === "none") return { note, receipt: duplicateOf(note) };
    const locate = locator(note);
    const statements = claims.map((claim) => locate(statementOf(claim, note[0], tx.settings)));
    const all = await withReplacements(tx, note, statements);
    const stored = await commitClaims(tx, { noteId, method, ...all, isNew: change === "new" });
    return { note, receipt: { noteId, recordedAt: isoOf(tx.now), state: "read", ...stored, ...markOf(change) } };
  }, signal);
}

function markOf(change: "new" | "edit" | "none"): Pick<Receipt, "edited"> {
  return change === "edit" ? { edited: true } : {};
}

function duplicateOf([{ noteId, recordedAt, retractedAt }]: Note): Receipt {
  const receipt: Receipt = { noteId, recordedAt: isoOf(recordedAt), state: "duplicate", claims: [] };
  if (retractedAt === null) return receipt;
  return { ...receipt, warnings: ["This note was retracted, and stays so. To state it again, give it a new id."] };
}

/** Resolves to a warning if it fails: the note is safe, and `work` embeds it later. */
async function embed(context: ScopeContext, note: Note, signal?: AbortSignal): Promise<string | undefined> {
  try {
    await context.runtime.embeddings.store(
      note.map(({ id, text }) => ({ id, text: text ?? "" })),
      signal,
    );
    return undefined;
  } catch (error) {
    return `The note awaits its embedding. ${messageOf(error)}`;
  }
}

function withWarning(receipt: Receipt, warning: string | undefined, signal?: AbortSignal): Receipt {
  throwIfAborted(signal);
  return warning ? { ...receipt, warnings: [...(receipt.warnings ?? []), warning] } : receipt;
}

function shared(claims: readonly Assertion[], field: "noteId" | "origin"): string | undefined {
  const [value, other] = unique(claims.flatMap((claim) => claim[field] ?? []));
  if (other === undefined) return value;
  throw new FactlineError(
    "invalid_input",
    `${field}: one call is one note, and this has both "${value}" and "${other}". Make a call for each.`,
  );
}

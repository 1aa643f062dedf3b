import { z } from "zod";
import { uniqueBy } from "../collections.js";
import type { LoggedClaim, WriteTransaction } from "../graph/index.js";
import type { ScopeContext } from "../scope/context.js";
import { perform } from "../scope/dry-run.js";
import { type CallOptions, entity, name, parse, source } from "../scope/fields.js";
import { type Alias, hasOwnKey, isKnown, isoOf } from "../timeline/index.js";
import { type StoredClaim, storedClaim } from "../write/receipt.js";
import { type AliasChange, join, part } from "./alias.js";
import { type Erasure, eraseEntity, eraseNote } from "./erase.js";
import { retractClaim, retractFact, retractNote } from "./retract.js";

export type { AliasChange, Erasure };

const dryRun = z.boolean().optional().describe("Report what it would do, and change nothing.");
const kind = z.enum(["entity", "topic"]).optional().describe("What the two names are names of. Default: entity.");

const isOne = (...given: unknown[]): boolean => given.filter((value) => value !== undefined).length === 1;

export const retractSchema = z
  .strictObject({
    noteId: name.optional().describe("A note that was wrong, with all that it said."),
    claimId: name.optional().describe("One claim that was wrong."),
    factId: name.optional().describe("A fact that was wrong: every claim that supports it."),
    upTo: source.optional().describe("Refuse if it ranks above this source."),
    dryRun,
  })
  .refine(({ noteId, claimId, factId }) => isOne(noteId, claimId, factId), "needs one of noteId, claimId and factId");

export const eraseSchema = z
  .strictObject({
    noteId: name.optional().describe("A note, with its earlier versions."),
    entity: entity.optional().describe("An entity, with its other names and every text that names it."),
    dryRun,
  })
  .refine(({ noteId, entity }) => isOne(noteId, entity), "needs one of noteId and entity");

export const aliasSchema = z.strictObject({
  from: entity.describe("The other name."),
  to: entity.describe("The name that answers will use."),
  kind,
  dryRun,
});
export const unaliasSchema = aliasSchema.partial({ to: true });

export type RetractInput = z.input<typeof retractSchema>;
export type EraseInput = z.input<typeof eraseSchema>;
export type AliasInput = z.input<typeof aliasSchema>;
export type UnaliasInput = z.input<typeof unaliasSchema>;

export interface Retraction {
  /** A `knownAt` before this still shows the old belief. */
  recordedAt: string;
  /** Empty if there were none, or they had been retracted before. */
  claims: (Omit<StoredClaim, "outcome" | "reason"> & { noteId: string })[];
}

export interface AliasEntry {
  kind: AliasChange["kind"];
  from: string;
  to: string;
  /** There if `to` was given as `{ name, key }`. */
  toKey?: string;
  recordedAt: string;
  /** There if it follows from the notes. It is dropped when it no longer does, and `unalias` overrules it for good. */
  automatic?: true;
}

export interface Correcting {
  /** It was wrong. What it displaced holds again, and the audit trail is kept. */
  retract(target: RetractInput & CallOptions, options?: CallOptions): Promise<Retraction>;
  /** Deletes it at every `knownAt`. This cannot be undone. */
  erase(target: EraseInput & CallOptions, options?: CallOptions): Promise<Erasure>;
  /** Joins two names, or two topics, into one timeline. */
  alias(names: AliasInput & CallOptions, options?: CallOptions): Promise<AliasChange>;
  unalias(names: UnaliasInput & CallOptions, options?: CallOptions): Promise<AliasChange>;
  /** The aliases in force, oldest first. */
  aliases(options?: CallOptions): Promise<AliasEntry[]>;
}

export function correcting(context: ScopeContext): Correcting {
  return {
    async retract(given, options) {
      const target = parse(retractSchema, given);
      return perform(
        (work) => context.write(work, given.signal ?? options?.signal),
        target.dryRun,
        async (tx) => ({ recordedAt: isoOf(tx.now), claims: (await retract(tx, target)).map(retractedClaim) }),
      );
    },

    async erase(given, options) {
      const { noteId = "", entity, dryRun } = parse(eraseSchema, given);
      await context.runtime.uses.flush();
      return perform(
        (work) => context.delete(work, given.signal ?? options?.signal),
        dryRun,
        (tx) => (entity === undefined ? eraseNote(tx, noteId) : eraseEntity(tx, entity)),
      );
    },

    async alias(given, options) {
      const { from, to, kind = "entity", dryRun } = parse(aliasSchema, given);
      return perform(
        (work) => context.write(work, given.signal ?? options?.signal),
        dryRun,
        (tx) => join(tx, kind, [from, to]),
      );
    },

    async unalias(given, options) {
      const { from, to, kind = "entity", dryRun } = parse(unaliasSchema, given);
      return perform(
        (work) => context.write(work, given.signal ?? options?.signal),
        dryRun,
        (tx) => part(tx, kind, [from, to]),
      );
    },

    aliases: ({ signal } = {}) => context.read(async (tx) => entriesOf(tx.aliases), signal),
  };
}

/** "Edda's wife" has an alias for each day on which it was said, and is listed once for each person. */
function entriesOf(aliases: readonly Alias[]): AliasEntry[] {
  const shown = aliases.filter(
    (alias) => isKnown(alias) && !(alias.automatic && alias.from.name === alias.to.name && !hasOwnKey(alias.to)),
  );
  return uniqueBy(shown, ({ id, automatic, kind, from, to }) =>
    automatic ? `${kind} ${from.name}\0${to.key}` : id,
  ).map(({ kind, from, to, recordedAt, automatic }) => ({
    ...{ kind, from: from.name, to: to.name, recordedAt: isoOf(recordedAt) },
    ...(kind === "entity" && hasOwnKey(to) && { toKey: to.key }),
    ...(automatic && { automatic }),
  }));
}

function retract(tx: WriteTransaction, { noteId, claimId, factId = "", upTo }: RetractInput): Promise<LoggedClaim[]> {
  if (noteId !== undefined) return retractNote(tx, noteId, upTo);
  return claimId === undefined ? retractFact(tx, factId, upTo) : retractClaim(tx, claimId, upTo);
}

function retractedClaim(claim: LoggedClaim): Retraction["claims"][number] {
  const { outcome, reason, ...said } = storedClaim(claim, { outcome: "historical", reason: "" });
  return { ...said, noteId: claim.noteId };
}

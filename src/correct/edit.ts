import { randomUUID } from "node:crypto";
import { match } from "ts-pattern";
import { unique } from "../collections.js";
import { endsOf } from "../derive/replay.js";
import { FactlineError } from "../errors.js";
import { revisedFacts } from "../graph/browse.js";
import { addEpisodes, type Episode, type LoggedClaim, SUPPLIED, type WriteTransaction } from "../graph/index.js";
import { claimsById, strikeClaims } from "../graph/log.js";
import type { Statement } from "../reader/reading.js";
import { resolveEntity, type ScopeContext } from "../scope/context.js";
import { perform } from "../scope/dry-run.js";
import { type Fact, factOf } from "../scope/facts.js";
import { type CallOptions, instantOf, parse } from "../scope/fields.js";
import { isKnown, isoOf, RANKS, type Source } from "../timeline/index.js";
import { logged } from "../write/commit.js";
import { citedNote, noteOf, storedNote } from "../write/notes.js";
import { dismiss, reopen } from "./dismiss.js";
import { type Checked, type Edit, editSchema, type Undo } from "./edit-input.js";
import { reinstateClaims, reinstateNote } from "./reinstate.js";
import { acceptance, confirmation, correction, ending } from "./restate.js";
import { assertWithin, groundsOf, knownFact, noSuchClaim, retractClaim, retractFact, retractNote } from "./retract.js";
import { rewrite } from "./rewrite.js";

export type { Edit, Undo };

const ORIGINS = { correct: "correction", end: "correction", keep: "confirmation", accept: "confirmation" } as const;

export interface Edited {
  recordedAt: string;
  /** The facts that it took away and gave. One that it only revised is in both, under one id. */
  withdrawn: Fact[];
  added: Fact[];
  /** Pass it to `edit` to take this back. Null for an edit that is itself an undoing, or that found nothing to do. */
  undo: Undo | null;
}

export interface Editing {
  /** One correction by a person, in one transaction. It says what it did to the facts, and how to take it back. */
  edit(edit: Edit & CallOptions, options?: CallOptions): Promise<Edited>;
}

interface Done {
  /** Those that were added or retracted. */
  readonly claims: readonly LoggedClaim[];
  readonly undo: Undo | null;
  readonly unembedded?: readonly Episode[];
}

export function editing(context: ScopeContext): Editing {
  return {
    async edit(given, options) {
      const [input, noteId] = [parse(editSchema, given), randomUUID()];
      const signal = given.signal ?? options?.signal;
      const { unembedded = [], ...edited } = await perform<Edited & Pick<Done, "unembedded">>(
        (work) => context.write(work, signal),
        input.dryRun,
        async (tx) => {
          const { claims, ...done } = await apply(tx, input, noteId);
          const viewpoint = "subject" in input && input.subject ? resolveEntity(tx, input.subject).key : undefined;
          const keys = unique(tx.naming().apply(claims).flatMap(endsOf));
          const { withdrawn, added } = await revisedFacts(tx, keys);
          return {
            recordedAt: isoOf(tx.now),
            withdrawn: withdrawn.map((fact) => factOf(fact, tx.now, viewpoint)),
            added: added.map((fact) => factOf(fact, tx.now, viewpoint)),
            ...done,
          };
        },
      );
      const texts = unembedded.flatMap(({ id, text }) => (text === null || input.dryRun ? [] : [{ id, text }]));
      // The note is back whatever the embedder does, and `work` embeds what is left.
      await context.runtime.embeddings.store(texts, signal).catch(() => {});
      return edited;
    },
  };
}

function apply(tx: WriteTransaction, input: Checked<Edit["action"]>, noteId: string): Promise<Done> {
  return match(input)
    .returnType<Promise<Done>>()
    .with({ action: "correct" }, { action: "end" }, { action: "keep" }, { action: "accept" }, (edit) =>
      state(tx, edit, noteId),
    )
    .with({ action: "retract" }, (edit) => retract(tx, edit))
    .with({ action: "reinstate" }, async ({ noteId, claimIds = [], inPlaceOf, upTo }) => {
      if (noteId === undefined) return { claims: await reinstateClaims(tx, { claimIds, inPlaceOf, upTo }), undo: null };
      const { claims, episodes } = await reinstateNote(tx, noteId, upTo);
      return { claims, unembedded: episodes, undo: null };
    })
    .with({ action: "dismiss" }, async ({ from, to, kind, upTo }) => {
      assertMayWrite("user_statement", upTo);
      await dismiss(tx, { from, to, kind });
      return { claims: [], undo: { action: "reopen", from, to, ...(kind && { kind }) } };
    })
    .with({ action: "reopen" }, async (edit) => {
      assertMayWrite("user_statement", edit.upTo);
      await reopen(tx, edit);
      return { claims: [], undo: null };
    })
    .exhaustive();
}

/** These edits are notes of their own, with no text. */
async function state(tx: WriteTransaction, input: Checked<keyof typeof ORIGINS>, noteId: string): Promise<Done> {
  const { upTo, source = upTo === "agent_inference" ? upTo : "user_statement" } = input;
  assertMayWrite(source, upTo);
  const undo = { action: "retract", noteId } as const;
  if (tx.isRetry && (await storedNote(tx, noteId))) return { claims: [], undo };

  const [note] = noteOf(tx, { noteId, text: null, method: SUPPLIED, source, origin: ORIGINS[input.action] });
  const { statements, repeats, removed = [] } = await statementsFor(tx, input, note);
  assertWithin(upTo, removed);
  await addEpisodes(tx, [{ ...note, confirms: repeats ?? null }]);
  const claimIds = removed.map(({ id }) => id);
  if (removed.length > 0) await strikeClaims(tx, claimIds);
  const added = statements.map((statement) => logged(tx, statement, note, SUPPLIED));
  await rewrite(tx, { added, removed });
  return {
    claims: [...added, ...removed],
    undo: removed.length > 0 ? { action: "reinstate", claimIds, inPlaceOf: noteId } : undo,
  };
}

interface Stated {
  readonly statements: readonly Statement[];
  /** The id of the claim whose value they repeat, and with which they are erased. */
  readonly repeats?: string;
  readonly removed?: readonly LoggedClaim[];
}

async function statementsFor(
  tx: WriteTransaction,
  input: Checked<keyof typeof ORIGINS>,
  note: Episode,
): Promise<Stated> {
  if (input.action === "accept") {
    const claim = (await claimsById(tx, [input.claimId])).find((entry) => isKnown(entry));
    if (!claim) throw noSuchClaim(tx, input.claimId);
    return { statements: [acceptance(claim, note)], repeats: claim.id };
  }
  const grounds = await groundsOf(tx, await knownFact(tx, input.factId, input.subject));
  const repeats = grounds.fact.claimId;
  if (input.action === "keep") return { statements: [confirmation(tx, grounds, note)], repeats };
  if (input.action === "end")
    return { statements: [ending(grounds, note, instantOf(input.at) ?? note.eventTime)], repeats };
  const statements = correction(tx, grounds, note, input);
  if (input.from === undefined) return { statements, removed: grounds.support };
  return { statements, ...(statements.some(({ stance }) => stance === "ended") && { repeats }) };
}

async function retract(tx: WriteTransaction, input: Checked<"retract">): Promise<Done> {
  const { noteId, claimId, factId = "", subject, upTo } = input;
  if (noteId !== undefined) {
    const [note] = await citedNote(tx, noteId);
    const undo = note.retractedAt === null ? ({ action: "reinstate", noteId: note.noteId } as const) : null;
    return { claims: await retractNote(tx, noteId, upTo), undo };
  }
  const claims = await (claimId === undefined
    ? retractFact(tx, factId, upTo, subject)
    : retractClaim(tx, claimId, upTo));
  return { claims, undo: claims.length > 0 ? { action: "reinstate", claimIds: claims.map(({ id }) => id) } : null };
}

function assertMayWrite(source: Source, upTo: Source | undefined): void {
  if (upTo && RANKS[source].rank > RANKS[upTo].rank)
    throw new FactlineError("invalid_input", `source: this caller may not write as ${RANKS[source].phrase}.`);
}

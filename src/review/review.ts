import { randomUUID } from "node:crypto";
import { z } from "zod";
import { PREDICATES } from "../../predicates/index.js";
import { knownFact } from "../correct/retract.js";
import { FactlineError } from "../errors.js";
import { SUPPLIED, type WriteTransaction } from "../graph/index.js";
import { claimsById } from "../graph/log.js";
import { LIMITS } from "../limits.js";
import type { Statement } from "../reader/reading.js";
import type { ScopeContext } from "../scope/context.js";
import { type CallOptions, name, parse, source } from "../scope/fields.js";
import { isoOf, NEVER, RANKS, statusAt } from "../timeline/index.js";
import { commitClaims } from "../write/commit.js";
import { storeNote } from "../write/notes.js";
import type { Receipt } from "../write/receipt.js";
import { REVIEW_KINDS, type ReviewKind } from "./concern.js";
import { concernsIn } from "./concerns.js";
import { type Change, type Consolidation, consolidate } from "./consolidate.js";
import { doubted } from "./doubted.js";
import { type ReviewItem, reviewItemOf } from "./review-item.js";
import { survey } from "./survey.js";

export type { Change, Consolidation, ReviewItem, ReviewKind };

const DEFAULT_LIMIT = 20;

export const reviewSchema = z.strictObject({
  limit: z.int().min(1).max(LIMITS.pageSize).optional().describe("The most items to return. Default: 20."),
  kind: z.enum(REVIEW_KINDS).optional().describe("Only items of this kind."),
});
export const confirmSchema = z.strictObject({
  factId: name.describe("The id of a current fact."),
  source: source.optional().describe("Who confirms it. Default: user_statement."),
  origin: name.optional().describe('Default: "confirmation".'),
});
export const consolidateSchema = z.strictObject({
  dryRun: z.boolean().optional().describe("Report what it would do, and change nothing."),
});
export type ReviewQuery = z.input<typeof reviewSchema>;
export type ConfirmInput = z.input<typeof confirmSchema>;
export type ConsolidateOptions = z.input<typeof consolidateSchema>;

export interface Review {
  /** Most pressing first. */
  items: ReviewItem[];
  /** How many there are, before `limit`. */
  total: number;
}

export interface Reviewing {
  /** What is probably stale or wrong. It calls no model and changes nothing. */
  review(query?: ReviewQuery & CallOptions, options?: CallOptions): Promise<Review>;
  /** Records that a fact still holds, as a note of its own, which can be retracted like any other. */
  confirm(fact: ConfirmInput & CallOptions, options?: CallOptions): Promise<Receipt>;
  /** The periodic pass: folds, doubts and archives. It never changes which value holds. */
  consolidate(given?: ConsolidateOptions & CallOptions, options?: CallOptions): Promise<Consolidation>;
}

export function reviewing(context: ScopeContext): Reviewing {
  return {
    async review(given = {}, options) {
      const { limit = DEFAULT_LIMIT, kind } = parse(reviewSchema, given);
      const signal = given.signal ?? options?.signal;
      const found = await survey(context, signal);
      const concerns = concernsIn(found, await doubted(context, found, signal)).filter(
        (concern) => kind === undefined || concern.kind === kind,
      );
      return {
        items: concerns.slice(0, limit).map((concern) => reviewItemOf(concern, found.now)),
        total: concerns.length,
      };
    },

    async confirm(given, options) {
      const [input, noteId] = [parse(confirmSchema, given), randomUUID()];
      return context.write((tx) => confirm(tx, input, noteId), given.signal ?? options?.signal);
    },

    consolidate: async (given = {}, options) =>
      consolidate(context, parse(consolidateSchema, given).dryRun ?? false, given.signal ?? options?.signal),
  };
}

async function confirm(tx: WriteTransaction, input: ConfirmInput, noteId: string): Promise<Receipt> {
  const { factId, source = "user_statement", origin = "confirmation" } = input;
  const fact = await knownFact(tx, factId);
  const status = statusAt(fact, tx.now);
  if (status !== "current") {
    const message = `The fact "${factId}" is ${status}, and only a current one can be confirmed. If it holds now, state it anew.`;
    throw new FactlineError("invalid_input", message);
  }
  const { note, change } = await storeNote(tx, {
    noteId,
    text: null,
    method: SUPPLIED,
    source,
    origin,
    confirms: fact.claimId,
  });
  const receipt = { noteId, recordedAt: isoOf(note[0].recordedAt) };
  if (change === "none") return { ...receipt, state: "duplicate", claims: [] };

  // With its names as they were written, so that it stays with its fact if an alias is undone.
  const [{ subject, predicate, object, objectKind, topic } = fact] = await claimsById(tx, [fact.claimId]);
  const statement: Statement = {
    ...{ subject, predicate, object, objectKind, topic, source },
    stance: "holds",
    confidence: RANKS[source].confidence,
    eventTime: tx.now,
    utcOffset: 0,
    validFrom: null,
    validTo: PREDICATES[predicate].brief && fact.to !== NEVER ? fact.to : null,
    precision: null,
    ongoing: false,
    alongside: false,
    sentence: null,
  };
  const statements = [{ statement, episode: note[0] }];
  const { claims } = await commitClaims(tx, { noteId, method: SUPPLIED, statements, isNew: true });
  return { ...receipt, state: "read", claims };
}

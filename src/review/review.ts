import { randomUUID } from "node:crypto";
import { z } from "zod";
import { groupBy } from "../collections.js";
import { confirmation } from "../correct/restate.js";
import { groundsOf, knownFact } from "../correct/retract.js";
import { FactlineError } from "../errors.js";
import { SUPPLIED, type WriteTransaction } from "../graph/index.js";
import { LIMITS } from "../limits.js";
import type { ScopeContext } from "../scope/context.js";
import { type CallOptions, name, parse, source } from "../scope/fields.js";
import { isoOf, statusAt } from "../timeline/index.js";
import { commitClaims } from "../write/commit.js";
import { storeNote } from "../write/notes.js";
import type { Receipt } from "../write/receipt.js";
import { REVIEW_KINDS, type ReviewKind } from "./concern.js";
import { concernsIn } from "./concerns.js";
import { type Change, type Consolidation, consolidate } from "./consolidate.js";
import { doubted } from "./doubted.js";
import { type RetryInput, retry, retrySchema } from "./retry.js";
import { type ReviewItem, reviewItemOf } from "./review-item.js";
import { survey } from "./survey.js";

export type { Change, Consolidation, RetryInput, ReviewItem, ReviewKind };

const DEFAULT_LIMIT = 20;

export const reviewSchema = z.strictObject({
  limit: z.int().min(1).max(LIMITS.pageSize).optional().describe("The most items to return. Default: 20."),
  kind: z.enum(REVIEW_KINDS).optional().describe("Only items of this kind."),
  perKind: z.int().min(1).optional().describe("The most items of any one kind, so that none hides the others."),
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
  /** With `perKind`: how many there are of each kind. */
  kinds?: Partial<Record<ReviewKind, number>>;
}

export interface Reviewing {
  /** What is probably stale or wrong. It calls no model and changes nothing. */
  review(query?: ReviewQuery & CallOptions, options?: CallOptions): Promise<Review>;
  /** Records that a fact still holds, as a note of its own, which can be retracted like any other. */
  confirm(fact: ConfirmInput & CallOptions, options?: CallOptions): Promise<Receipt>;
  /** Reads one note now that failed or waits, even if it was given up. */
  retry(note: RetryInput & CallOptions, options?: CallOptions): Promise<Receipt>;
  /** The periodic pass: folds, doubts and archives. It never changes which value holds. */
  consolidate(given?: ConsolidateOptions & CallOptions, options?: CallOptions): Promise<Consolidation>;
}

export function reviewing(context: ScopeContext): Reviewing {
  return {
    async review(given = {}, options) {
      const { limit = DEFAULT_LIMIT, kind, perKind } = parse(reviewSchema, given);
      const signal = given.signal ?? options?.signal;
      const found = await survey(context, signal);
      const concerns = concernsIn(found, await doubted(context, found, signal)).filter(
        (concern) => kind === undefined || concern.kind === kind,
      );
      const kinds = [...groupBy(concerns, (concern) => concern.kind)];
      const wanted = new Set(kinds.flatMap(([, own]) => own.slice(0, perKind)));
      return {
        items: concerns
          .filter((concern) => wanted.has(concern))
          .slice(0, limit)
          .map((concern) => reviewItemOf(concern, found.now)),
        total: concerns.length,
        ...(perKind && { kinds: Object.fromEntries(kinds.map(([name, own]) => [name, own.length])) }),
      };
    },

    async confirm(given, options) {
      const [input, noteId] = [parse(confirmSchema, given), randomUUID()];
      return context.write((tx) => confirm(tx, input, noteId), given.signal ?? options?.signal);
    },

    retry: async (given, options) => retry(context, parse(retrySchema, given), given.signal ?? options?.signal),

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

  const statements = [{ statement: confirmation(tx, await groundsOf(tx, fact), note[0]), episode: note[0] }];
  const { claims } = await commitClaims(tx, { noteId, method: SUPPLIED, statements, isNew: true });
  return { ...receipt, state: "read", claims };
}

import { z } from "zod";
import { findBeliefs, findFacts, type ScopeTransaction, type StoredBelief, type StoredFact } from "../graph/index.js";
import type { ScopeContext } from "../scope/context.js";
import { type Challenger, challengerOf, type Fact, factOf } from "../scope/facts.js";
import { type CallOptions, instantOf, parse, time } from "../scope/fields.js";
import { contains, FACT_STATUSES, isFact } from "../timeline/index.js";
import { type NearMisses, nearMisses } from "./near-misses.js";
import { type Provenance, provenanceOf } from "./provenance.js";
import { pageOf, selectionOf, selectionSchema } from "./selection.js";

export const currentSchema = selectionSchema.extend({
  asOf: time.optional().describe("The time in the world to answer for. Default: knownAt, or now."),
});
export const historySchema = selectionSchema.extend({
  status: z.enum(FACT_STATUSES).optional(),
  from: time.optional().describe("Only periods that had not ended by this time."),
  to: time.optional().describe("Only periods that began before this time."),
});
export type CurrentQuery = z.input<typeof currentSchema>;
export type HistoryQuery = z.input<typeof historySchema>;

export interface History {
  facts: Fact[];
  /** There if more facts follow: pass it to get them. */
  cursor?: string;
}

/** `topics`, `nearNames` and `namesakes` come with `not_found`. */
export interface Current<Item extends Fact = Fact> extends History, Partial<NearMisses> {
  status: "ok" | "not_found" | "conflict";
  facts: Item[];
  challengers: Challenger[];
}

export type TracedFact = Fact & Provenance;

export interface LookingUp {
  /** What holds now, or at `asOf`. A look-up by name, never a similarity search. */
  current(query?: CurrentQuery & CallOptions, options?: CallOptions): Promise<Current>;
  /** Every period, oldest first. */
  history(query?: HistoryQuery & CallOptions, options?: CallOptions): Promise<History>;
  /** `current`, and for each fact its note, who read that, what it replaced and what corroborates it. */
  trace(query?: CurrentQuery & CallOptions, options?: CallOptions): Promise<Current<TracedFact>>;
}

export function lookingUp(context: ScopeContext): LookingUp {
  return {
    async current(given = {}, options) {
      const query = parse(currentSchema, given);
      const { result, stored } = await context.quickRead((tx) => lookUp(tx, query), given.signal ?? options?.signal);
      // A look at the past or at the whole scope is an audit, and says nothing of which facts are in use.
      if (query.knownAt === undefined && (query.subject ?? query.object) !== undefined)
        context.runtime.uses.count(context.scope, stored);
      return result;
    },

    async history(given = {}, options) {
      const query = parse(historySchema, given);
      return context.quickRead(async (tx) => {
        const { filter, subjectKeyOf } = selectionOf(tx, query);
        const range = { endsAfter: instantOf(query.from), beginsBefore: instantOf(query.to) };
        const { items, ...more } = pageOf(
          await findFacts(tx, { ...filter, ...range, status: query.status, limit: filter.limit + 1 }),
          filter.limit,
        );
        return { facts: items.map((fact) => factOf(fact, filter.knownAt ?? tx.now, subjectKeyOf(fact))), ...more };
      }, given.signal ?? options?.signal);
    },

    async trace(given = {}, options) {
      const query = parse(currentSchema, given);
      return context.read(async (tx) => {
        const { result, stored } = await lookUp(tx, query);
        const provenance = await provenanceOf(tx, stored, instantOf(query.knownAt));
        return { ...result, facts: result.facts.map((fact) => ({ ...fact, ...provenance(fact.id) })) };
      }, given.signal ?? options?.signal);
    },
  };
}

async function lookUp(
  tx: ScopeTransaction,
  query: z.output<typeof currentSchema>,
): Promise<{ result: Current; stored: StoredFact[] }> {
  const selection = selectionOf(tx, query);
  const { limit, knownAt } = selection.filter;
  const asOf = instantOf(query.asOf) ?? knownAt ?? tx.now;
  const filter = { ...selection.filter, asOf, limit: limit + 1 };

  let beliefs: StoredBelief[] = await findBeliefs(tx, ["fact", "challenger"], filter);
  // One query nearly always gets both. On a full page, challengers must not take the places of facts.
  if (beliefs.length > limit)
    beliefs = [...(await findFacts(tx, filter)), ...(await findBeliefs(tx, ["challenger"], { ...filter, limit }))];
  const { items: stored, ...more } = pageOf(
    beliefs.filter((belief): belief is StoredFact => isFact(belief)),
    limit,
  );

  const found = {
    facts: stored.map((fact) => factOf(fact, knownAt ?? tx.now, selection.subjectKeyOf(fact))),
    challengers: beliefs.flatMap((belief) =>
      belief.kind === "challenger" ? [challengerOf(belief, selection.subjectKeyOf(belief))] : [],
    ),
    ...more,
  };
  if (stored.length === 0)
    return { stored, result: { status: "not_found", ...found, ...(await nearMisses(tx, filter)) } };
  const inConflict = stored.some(({ conflicts }) => conflicts.some((period) => contains(period, asOf)));
  return { stored, result: { status: inConflict ? "conflict" : "ok", ...found } };
}

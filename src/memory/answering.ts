import { z } from "zod";
import { findFacts } from "../graph/index.js";
import { resolveEntity, type ScopeContext } from "./context.js";
import { type Fact, factOf } from "./facts.js";
import { type CallOptions, type EntityRef, entity, instantOf, parse, predicate, time } from "./fields.js";

export const relatedSchema = z.strictObject({
  name: entity,
  relation: predicate,
  direction: z.enum(["out", "in", "both"]).optional().describe("Which way to follow a predicate. Default: out."),
  asOf: time.optional(),
  knownAt: time.optional(),
});
export type RelatedOptions = Omit<z.input<typeof relatedSchema>, "name" | "relation"> & CallOptions;

export interface Relative {
  name: string;
  /** The facts that lead there, in order. */
  path: Fact[];
}

export interface Answering {
  related(name: EntityRef, relation: z.input<typeof predicate>, options?: RelatedOptions): Promise<Relative[]>;
}

export function answering(context: ScopeContext): Answering {
  return {
    async related(name, relation, options = {}) {
      const query = parse(relatedSchema, { ...options, name, relation });
      const knownAt = instantOf(query.knownAt);
      return context.read(async (tx) => {
        const { key } = resolveEntity(tx, query.name, knownAt);
        const asOf = instantOf(query.asOf) ?? knownAt ?? tx.now;
        const facts = await findFacts(tx, {
          keys: [key],
          predicates: [query.relation],
          direction: query.direction,
          asOf,
          knownAt,
        });
        return facts.map((fact) => ({
          name: (fact.subject.key === key ? fact.object : fact.subject).name,
          path: [factOf(fact, knownAt ?? tx.now, key)],
        }));
      }, options.signal);
    },
  };
}

import { z } from "zod";
import { PREDICATE_NAMES, type Predicate } from "../../predicates/index.js";
import { takesTopic } from "../english/slots.js";
import { FactlineError } from "../errors.js";
import { resolveEntity, type ScopeContext } from "../scope/context.js";
import { type Fact, factOf } from "../scope/facts.js";
import { type CallOptions, type EntityRef, entity, name, parse, time } from "../scope/fields.js";
import { hasOwnKey, topicOf } from "../timeline/index.js";
import {
  follow,
  following,
  isInConflict,
  MAX_DEPTH,
  MAX_REACH,
  type Reached,
  type Relation,
  relationOf,
  startingAt,
  tiesBetween,
  type View,
} from "./index.js";
import { countUses, viewOf } from "./view.js";

const MAX_STEPS = 12;
const DEFAULT_LIMIT = 1000;

/** Predicates that `related` follows all the way, unless it is given a depth. */
const TRANSITIVE: readonly string[] = ["reports to", "depends on"];

const times = {
  asOf: time.optional().describe("The time in the world to answer for. Default: knownAt, or now."),
  knownAt: time.optional().describe("Answer as the memory would have at this time."),
};
const limit = z.int().min(1).max(MAX_REACH).optional().describe("The most results to return. Default: 1,000.");
const relation = name.describe(
  'A predicate ("works_at"), a kin word ("sister", "cousin"), or a role ("colleague", "manager", "friend").',
);
const narrowing = {
  direction: z.enum(["out", "in", "both"]).optional().describe("Which way to follow a predicate. Default: out."),
  topic: name.optional().describe("Follow a predicate under this topic only."),
};
const stepSchema = z.strictObject({ relation, ...narrowing });

export const relatedSchema = z.strictObject({
  name: entity,
  relation,
  ...narrowing,
  depth: z
    .int()
    .min(1)
    .max(MAX_DEPTH)
    .optional()
    .describe("How many times over to follow a predicate. Default: 1, but all the way for reports_to and depends_on."),
  limit,
  ...times,
});
export const relationshipSchema = z.strictObject({ from: entity, to: entity, ...times });
export const querySchema = z.strictObject({
  from: entity,
  path: z
    .array(z.union([relation, stepSchema], { error: "must be a relation, or { relation, topic, direction }" }))
    .min(1, "needs at least one step")
    .max(MAX_STEPS, `is longer than the limit of ${MAX_STEPS} steps`)
    .describe('The relations to follow, in order: ["sister", "partner", "works_at"].'),
  limit,
  ...times,
});

export type RelatedOptions = Omit<z.input<typeof relatedSchema>, "name" | "relation"> & CallOptions;
export type RelationshipOptions = Omit<z.input<typeof relationshipSchema>, "from" | "to"> & CallOptions;
export type ChainQuery = z.input<typeof querySchema>;

/** A predicate, a kin word or a role. */
export type RelationName = Predicate | (string & {});

export interface Relative {
  /** Who or what was reached. From `relationship`, the name of the tie. */
  name: string;
  /** There if it was given as `{ name, key }`. */
  key?: string;
  /** The facts that lead there, in order. */
  path: Fact[];
  /** There if the facts alone do not settle it: what has to be so for it to be right. */
  assumes?: string;
  /** There if a fact of the path has a rival of equal standing. */
  conflict?: true;
}

export interface Answering {
  /** Who or what is tied to a name in this way, nearest first. */
  related(name: EntityRef, relation: RelationName, options?: RelatedOptions): Promise<Relative[]>;
  /** What `to` is to `from`: "nephew" means that `to` is `from`'s nephew. */
  relationship(from: EntityRef, to: EntityRef, options?: RelationshipOptions): Promise<Relative[]>;
  /** Follows a chain of relations, with no model. */
  query(query: ChainQuery & CallOptions, options?: CallOptions): Promise<Relative[]>;
}

export function answering(context: ScopeContext): Answering {
  return {
    async related(name, relation, options = {}) {
      const query = parse(relatedSchema, { ...options, name, relation });
      const depth = query.depth ?? (TRANSITIVE.includes(topicOf(query.relation)) ? MAX_DEPTH : undefined);
      return context.read(async (tx) => {
        const view = viewOf(tx, query);
        const start = startingAt(resolveEntity(tx, query.name, view.knownAt));
        return relativesOf(context, view, await take(view, start, { ...query, depth }, "relation"), query.limit);
      }, options.signal);
    },

    async relationship(from, to, options = {}) {
      const query = parse(relationshipSchema, { ...options, from, to });
      return context.read(async (tx) => {
        const view = viewOf(tx, query);
        const [one, other] = [resolveEntity(tx, query.from, view.knownAt), resolveEntity(tx, query.to, view.knownAt)];
        const ties = await tiesBetween(view, one, other);
        countUses(context, view, ties);
        return ties.map((tie) => ({ ...relativeOf(view, tie), name: tie.name }));
      }, options.signal);
    },

    async query(given, options) {
      const query = parse(querySchema, given);
      return context.read(async (tx) => {
        const view = viewOf(tx, query);
        let reached = startingAt(resolveEntity(tx, query.from, view.knownAt));
        for (const [index, step] of query.path.entries())
          reached = await take(view, reached, typeof step === "string" ? { relation: step } : step, `path[${index}]`);
        return relativesOf(context, view, reached, query.limit);
      }, given.signal ?? options?.signal);
    },
  };
}

type Step = z.output<typeof stepSchema> & { depth?: number };

/** A word that factline does not know is still a relation if a note made it one, as in "Yara is my mentor". */
async function take(view: View, starts: Reached[], step: Step, field: string): Promise<Reached[]> {
  const known = relationOf(step.relation);
  if (known) return follow(view, starts, narrow(view, known, step, field));
  const slot = view.tx.slots.named(step.relation);
  for (const { predicate, name } of [
    ...(slot ? [slot] : []),
    { predicate: "has_attribute", name: step.relation } as const,
  ]) {
    const topic = takesTopic(predicate) ? name : undefined;
    const reached = await follow(view, starts, narrow(view, following(predicate), { ...step, topic }, field));
    if (reached.length > 0) return reached;
  }
  if (slot) return [];
  throw new FactlineError(
    "invalid_input",
    `${field}: ${JSON.stringify(step.relation.slice(0, 60))} is not a predicate, a kin word, a role, or an attribute that is stored there. The predicates are ${PREDICATE_NAMES.join(", ")}.`,
  );
}

function narrow({ tx, knownAt }: View, relation: Relation, step: Step, field: string): Relation {
  const { direction = "out", topic, depth } = step;
  if (relation.kind !== "predicate") {
    if (direction === "out" && !topic && !depth) return relation;
    const message = `${field}: direction, topic and depth go with a predicate, and "${step.relation}" is not one.`;
    throw new FactlineError("invalid_input", message);
  }
  const opposite = relation.direction === "in" ? "out" : "in";
  return {
    ...relation,
    direction: { out: relation.direction, in: opposite, both: "both" }[direction] as typeof direction,
    topic: topic && tx.naming(knownAt).topic(topicOf(topic)),
    depth: depth ?? relation.depth,
  };
}

function relativesOf(
  context: ScopeContext,
  view: View,
  reached: readonly Reached[],
  limit = DEFAULT_LIMIT,
): Relative[] {
  const results = reached.slice(0, limit);
  countUses(context, view, results);
  return results.map((result) => ({
    ...relativeOf(view, result),
    ...(hasOwnKey(result.end) && { key: result.end.key }),
  }));
}

function relativeOf({ tx, asOf, knownAt }: View, reached: Reached): Relative {
  return {
    name: reached.end.name,
    path: reached.path.map(({ fact, from }) => factOf(fact, knownAt ?? tx.now, from.key)),
    ...(reached.assumes && { assumes: reached.assumes }),
    ...(isInConflict(reached, asOf) && { conflict: true }),
  };
}

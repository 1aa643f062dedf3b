import { z } from "zod";
import { FactlineError } from "../errors.js";
import type { BeliefFilter, ScopeTransaction, StoredBelief } from "../graph/index.js";
import { resolveEntity } from "../scope/context.js";
import { entity, instantOf, paging, predicate, time, topic } from "../scope/fields.js";
import { keyOf, topicOf } from "../timeline/index.js";

const PAGE_SIZE = 1000;

export const selectionSchema = z.strictObject({
  subject: entity.optional(),
  predicate: predicate.optional(),
  object: z.union([entity, z.number(), z.boolean()]).optional(),
  topic: topic.optional(),
  knownAt: time.optional().describe("Answer as the memory would have at this time."),
  ...paging,
});

/** A caller's filters, in the graph's terms. */
export interface Selection {
  readonly filter: BeliefFilter & { readonly limit: number };
  /** The end of a symmetric belief that should be shown as its subject. */
  subjectKeyOf(belief: StoredBelief): string | undefined;
}

export function selectionOf(tx: ScopeTransaction, query: z.output<typeof selectionSchema>): Selection {
  const knownAt = instantOf(query.knownAt);
  const subject = query.subject === undefined ? undefined : resolveEntity(tx, query.subject, knownAt).key;
  const given = typeof query.object === "object" ? query.object : query.object?.toString();
  const object = given === undefined ? undefined : resolveEntity(tx, given, knownAt).key;
  const valueKeys = typeof given === "string" ? [keyOf(given)] : [];

  let ends: BeliefFilter = {};
  if (subject !== undefined)
    ends = { keys: [subject], otherKeys: object === undefined ? undefined : [object, ...valueKeys] };
  else if (object !== undefined) ends = { keys: [object], valueKeys, direction: "in" };
  return {
    filter: {
      ...ends,
      predicates: query.predicate && [query.predicate],
      topic: query.topic && tx.naming(knownAt).topic(topicOf(query.topic)),
      knownAt,
      after: query.cursor === undefined ? undefined : positionOf(query.cursor),
      limit: query.limit ?? PAGE_SIZE,
    },
    subjectKeyOf: (belief) => subject ?? (belief.subject.key === object ? belief.object.key : undefined),
  };
}

/** Cuts a page from `limit + 1` beliefs. There is a cursor only if more follow. */
export function pageOf<Item extends StoredBelief>(
  beliefs: readonly Item[],
  limit: number,
): { items: Item[]; cursor?: string } {
  const items = beliefs.slice(0, limit);
  const last = items.at(-1);
  return beliefs.length > limit && last ? { items, cursor: `${last.id}_${last.from}` } : { items };
}

function positionOf(cursor: string): BeliefFilter["after"] {
  const [, id, from] = /^([0-9a-f]{24})_(-?\d{1,15})$/.exec(cursor) ?? [];
  if (!id) throw new FactlineError("invalid_input", `cursor: "${cursor}" is not the cursor of an earlier page.`);
  return { id, from: Number(from) };
}

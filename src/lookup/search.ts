import { z } from "zod";
import { unique, uniqueBy } from "../collections.js";
import { sampleEntities } from "../graph/browse.js";
import { findEntities, findEpisodes, findValues } from "../graph/find.js";
import type { ScopeTransaction } from "../graph/index.js";
import { type Fact, factOf } from "../scope/facts.js";
import { name } from "../scope/fields.js";
import { contains, keyOf } from "../timeline/index.js";
import { nearMisses } from "./near-misses.js";
import { type EntitySummary, entitySummaryOf, type NoteSummary, noteSummaryOf } from "./summaries.js";

const DEFAULT_LIMIT = 20;
const SAMPLED = 12;
const SHOWN = 3;

export const searchSchema = z.strictObject({
  text: name.describe("Part of a name, a value or a note."),
  limit: z.int().min(1).max(1000).optional().describe("The most of each kind to return. Default: 20."),
});
export type SearchQuery = z.input<typeof searchSchema>;

export interface Found {
  /** Under any of their names, each with a few facts that tell it from others. */
  entities: (EntitySummary & { facts: Fact[] })[];
  /** The facts whose value has the text. */
  values: Fact[];
  notes: NoteSummary[];
  /** If no entity was found, the names that are spelled nearly so. */
  nearNames: string[];
  /** Whether `limit` cut any of the lists. */
  more: boolean;
}

export async function search(
  tx: ScopeTransaction,
  { text, limit = DEFAULT_LIMIT }: z.output<typeof searchSchema>,
): Promise<Found> {
  const [names, values, episodes] = await Promise.all([
    findEntities(tx, text, limit + 1),
    findValues(tx, text, limit + 1),
    findEpisodes(tx, text, limit + 1),
  ]);
  // Another name that no claim uses has no node of its own.
  const otherNames = tx.aliases.flatMap(({ kind, from, retractedAt }) =>
    kind === "entity" && retractedAt === null && keyOf(from.name).includes(keyOf(text)) ? [from] : [],
  );
  const keys = unique([...names, ...otherNames].map((term) => tx.naming().entity(term).key));
  const entities = (await sampleEntities(tx, keys.slice(0, limit), SAMPLED)).filter(({ facts }) => facts.length > 0);
  return {
    entities: entities.map(({ entity, facts }) => ({
      ...entitySummaryOf(entity),
      facts: facts
        .sort((a, b) => Number(contains(b, tx.now)) - Number(contains(a, tx.now)))
        .slice(0, SHOWN)
        .map((fact) => factOf(fact, tx.now, entity.key)),
    })),
    values: values.slice(0, limit).map((fact) => factOf(fact, tx.now)),
    notes: uniqueBy(episodes.slice(0, limit), ({ noteId }) => noteId).map(noteSummaryOf),
    nearNames: entities.length > 0 ? [] : (await nearMisses(tx, { keys: [keyOf(text)], direction: "both" })).nearNames,
    more: [keys, values, episodes].some(({ length }) => length > limit),
  };
}

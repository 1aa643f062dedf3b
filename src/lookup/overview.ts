import { z } from "zod";
import { compareText } from "../collections.js";
import { FactlineError } from "../errors.js";
import { type Position, subjectsAfter } from "../graph/browse.js";
import type { ScopeTransaction } from "../graph/index.js";
import { type Fact, factOf } from "../scope/facts.js";
import { instantOf, text, time } from "../scope/fields.js";
import { contains } from "../timeline/index.js";
import { type EntitySummary, entitySummaryOf } from "./summaries.js";

const DEFAULT_LIMIT = 24;
const FACTS_EACH = 12;
const START: Position = { nameKey: "", key: "" };

export const overviewSchema = z.strictObject({
  asOf: time.optional().describe("The time in the world to answer for. Default: knownAt, or now."),
  knownAt: time.optional().describe("Answer as the memory would have at this time."),
  limit: z.int().min(1).max(1000).optional().describe("The most subjects to return. Default: 24."),
  cursor: text(10_000).optional().describe("The cursor of the page before."),
});
export type OverviewQuery = z.input<typeof overviewSchema>;

export interface Overview {
  /** By name, each with up to 12 of its facts. `more` says that it has others. */
  subjects: (EntitySummary & { facts: (Fact & { conflict: boolean })[]; more: boolean })[];
  /** There if more subjects follow: pass it to get them. */
  cursor?: string;
}

export async function overview(tx: ScopeTransaction, query: z.output<typeof overviewSchema>): Promise<Overview> {
  const { limit = DEFAULT_LIMIT, cursor } = query;
  const knownAt = instantOf(query.knownAt);
  const asOf = instantOf(query.asOf) ?? knownAt ?? tx.now;
  const found = await subjectsAfter(tx, cursor === undefined ? START : positionOf(cursor), {
    asOf,
    knownAt,
    limit: limit + 1,
    factsEach: FACTS_EACH + 1,
  });
  const last = found.length > limit ? found[limit - 1]?.entity : undefined;
  return {
    subjects: found.slice(0, limit).map(({ entity, facts }) => ({
      ...entitySummaryOf(entity),
      facts: facts
        .slice(0, FACTS_EACH)
        .map((fact) => ({
          ...factOf(fact, knownAt ?? tx.now, entity.key),
          conflict: fact.conflicts.some((period) => contains(period, asOf)),
        }))
        .sort((a, b) => compareText(slotOf(a), slotOf(b)) || compareText(a.object, b.object)),
      more: facts.length > FACTS_EACH,
    })),
    ...(last && { cursor: Buffer.from(`${last.nameKey}\n${last.key}`).toString("base64url") }),
  };
}

const slotOf = ({ predicate, topic }: Fact): string => topic ?? predicate;

function positionOf(cursor: string): Position {
  const [nameKey, key] = Buffer.from(cursor, "base64url").toString().split("\n");
  if (!nameKey || !key) throw new FactlineError("invalid_input", "cursor: is not the cursor of an earlier page.");
  return { nameKey, key };
}

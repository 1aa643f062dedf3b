import { PREDICATES } from "../../predicates/index.js";
import { unique, uniqueBy } from "../collections.js";
import type { ScopeTransaction } from "../graph/index.js";
import { topicUses } from "../graph/names.js";
import type { Join, Ruling } from "./join.js";

/** A claim that gives no topic gets its predicate's default after aliases are applied, so that topic must survive. */
export const DEFAULT_TOPICS = Object.values(PREDICATES).flatMap(({ defaultTopic }) => defaultTopic ?? []);

/** `gp` is `doctor`, and `plant` is `plants`. */
export async function ruleOnTopics(tx: ScopeTransaction, touched: readonly string[]): Promise<Ruling> {
  const groups = uniqueBy(
    unique(touched).map((topic) => tx.slots.wordingsOf(topic)),
    ([best]) => best,
  );
  const topics = unique(groups.flat());
  const uses = await topicUses(tx, topics);
  const isNamed = ([best = ""]: readonly string[]): boolean =>
    tx.slots.named(best)?.name === best || tx.slots.freeTopics.includes(best);
  return {
    governs: ({ kind, from }) => kind === "topic" && topics.includes(from.key),
    joins: groups.flatMap((wordings) => topicJoins(wordings, isNamed(wordings), uses)),
  };
}

/**
 * A topic that a caller gave stays as it is, and if it is the only one the readers' wordings join it. Otherwise they
 * join the slot's name, or the best one in use. `uses` says of each topic in use whether a caller gave it.
 */
export function topicJoins(wordings: readonly string[], isNamed: boolean, uses: ReadonlyMap<string, boolean>): Join[] {
  const used = wordings.filter((topic) => uses.has(topic));
  const given = used.filter((topic) => uses.get(topic));
  const target =
    wordings.find((topic) => DEFAULT_TOPICS.includes(topic)) ??
    (given.length === 1 ? given[0] : undefined) ??
    (isNamed ? wordings : used)[0];
  if (target === undefined) return [];
  return used
    .filter((topic) => topic !== target && !given.includes(topic))
    .map((topic) => ({ kind: "topic", from: { key: topic, name: topic }, to: { key: target, name: target } }));
}

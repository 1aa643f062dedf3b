import { PREDICATES } from "../../predicates/index.js";
import { unique, uniqueBy } from "../collections.js";
import type { Slots } from "../english/slots.js";
import type { Join, Ruling } from "./join.js";

/** A claim that gives no topic gets its predicate's default after aliases are applied, so that topic must survive. */
export const DEFAULT_TOPICS = Object.values(PREDICATES).flatMap(({ defaultTopic }) => defaultTopic ?? []);

/** For each slot or free topic that is touched, all its wordings, the best first. */
export function wordingsOf(slots: Slots, touched: readonly string[]): string[][] {
  return uniqueBy(
    unique(touched).map((topic) => slots.wordingsOf(topic)),
    ([best]) => best,
  );
}

/** `gp` is `doctor`, and `plant` is `plants`. */
export function ruleOnTopics(slots: Slots, groups: readonly string[][], uses: ReadonlyMap<string, boolean>): Ruling {
  const topics = groups.flat();
  const isNamed = ([best = ""]: readonly string[]): boolean =>
    slots.named(best)?.name === best || slots.freeTopics.includes(best);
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

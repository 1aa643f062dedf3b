import { groupBy } from "../collections.js";
import { clauseOf, nameOf } from "../english/clauses.js";
import { contains, type HeldBelief, type Instant } from "../timeline/index.js";
import type { Concern } from "./concern.js";

const SCORE = 0.95;

/** Two people who are said to be both parent and child, and siblings. */
export function impossibleKin<Fact extends HeldBelief>(facts: readonly Fact[], now: Instant): Concern<Fact>[] {
  const ties = facts.filter((fact) => ["parent_of", "sibling_of"].includes(fact.predicate) && contains(fact, now));
  const pairs = groupBy(ties, ({ subject, object }) => JSON.stringify([subject.key, object.key].sort()));
  return [...pairs.values()]
    .filter(({ length }) => length > 1)
    .map((both) => ({
      kind: "impossible_kin",
      score: SCORE,
      reason: `These cannot all be so: ${both.map(clauseOf).join(", and ")}.`,
      question: `How is ${nameOf(both[0].subject)} related to ${nameOf(both[0].object)}?`,
      facts: both,
    }));
}

import { PREDICATES } from "../../predicates/index.js";
import { groupBy, unique } from "../collections.js";
import { familyOf } from "./family.js";
import { isSingleValued } from "./opposition.js";
import type { Span } from "./span.js";

/** Splits claims into groups that cannot affect one another. A denial that names too little joins each that it may. */
export function contestsOf(spans: readonly Span[]): Span[][] {
  const assertions = spans.filter((span) => span.stance === "holds");
  const circleOf = circles(assertions.filter((span) => PREDICATES[span.predicate].symmetric && isSingleValued(span)));
  const contestOf = (span: Span): string => {
    const { predicate, topic, subject, object } = span;
    if (!isSingleValued(span)) return JSON.stringify([familyOf(predicate), subject.key, object?.key]);
    return JSON.stringify([predicate, topic, PREDICATES[predicate].symmetric ? circleOf(subject.key) : subject.key]);
  };
  const denials = groupBy(
    [...spans.entries()].filter(([, span]) => span.stance !== "holds"),
    ([, { object }]) => object?.key,
  );
  return [...groupBy(assertions, contestOf).values()].map((contest) => {
    const objects = unique([undefined, ...contest.map((span) => span.object?.key)]);
    const own = objects.flatMap((key) => denials.get(key) ?? []).sort(([a], [b]) => a - b);
    return [...contest, ...own.map(([, span]) => span)];
  });
}

/** Maps each person to one who stands for all the people that a chain of these ties connects. */
function circles(ties: readonly Span[]): (key: string) => string {
  const leaders = new Map<string, string>();
  const leaderOf = (key: string): string => {
    let leader = key;
    for (let next = leaders.get(leader); next !== undefined; next = leaders.get(leader)) leader = next;
    if (leader !== key) leaders.set(key, leader);
    return leader;
  };
  for (const { subject, object } of ties) {
    const [one, other] = [leaderOf(subject.key), leaderOf((object ?? subject).key)];
    if (one !== other) leaders.set(other, one);
  }
  return leaderOf;
}

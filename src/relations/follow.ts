import { match } from "ts-pattern";
import { PREDICATES } from "../../predicates/index.js";
import { groupBy, uniqueBy } from "../collections.js";
import { findFacts } from "../graph/index.js";
import type { Term } from "../timeline/index.js";
import { relativesOf } from "./family.js";
import type { Following, Relation } from "./relation.js";
import { crossings, MAX_REACH, type Reached, Ties, type View } from "./ties.js";

/** A kin word takes a walk for each person, so it is followed from no more than this many. */
const MAX_FAMILIES = 100;

export function startingAt(end: Term): Reached[] {
  return [{ end, path: [] }];
}

/** Takes each of `starts` one relation further. Nearest first, and each entity once. */
export async function follow(view: View, starts: readonly Reached[], relation: Relation): Promise<Reached[]> {
  const reached = await match(relation)
    .with({ kind: "predicate", depth: 1 }, (step) => once(view, starts, step))
    .with({ kind: "predicate" }, (step) => repeatedly(view, starts, step))
    .with({ kind: "colleague" }, () => colleagues(view, starts))
    .with({ kind: "kin" }, async ({ word }) => {
      const found: Reached[] = [];
      for (const start of starts.slice(0, MAX_FAMILIES))
        for (const relative of await relativesOf(view, start.end, word)) found.push(joined(start, relative));
      return found;
    })
    .exhaustive();
  return uniqueBy(reached, ({ end }) => end.key).slice(0, MAX_REACH);
}

export function joined(first: Reached, second: Reached): Reached {
  return { end: second.end, path: [...first.path, ...second.path], assumes: first.assumes ?? second.assumes };
}

async function once(view: View, starts: readonly Reached[], step: Following): Promise<Reached[]> {
  const { tx, asOf, knownAt } = view;
  const { predicate, topic } = step;
  const direction = PREDICATES[predicate].symmetric ? "both" : step.direction;
  const keys = starts.map(({ end }) => end.key);
  const facts = await findFacts(tx, {
    ...{ keys, direction, topic, asOf, knownAt },
    valueKeys: direction === "out" ? [] : keys,
    predicates: [predicate],
    limit: MAX_REACH,
  });
  const ties = crossings(view, facts).filter(({ isForward }) => direction !== (isForward ? "in" : "out"));
  const byStart = groupBy(ties, ({ from }) => from.key);
  return starts.flatMap((start) =>
    (byStart.get(start.end.key) ?? []).map((tie) => joined(start, { end: tie.to, path: [tie] })),
  );
}

async function repeatedly(view: View, starts: readonly Reached[], step: Following): Promise<Reached[]> {
  const { predicate, topic, depth } = step;
  const direction = PREDICATES[predicate].symmetric ? "both" : step.direction;
  const ties = new Ties(view, {
    outgoing: direction === "in" ? [] : [predicate],
    incoming: direction === "out" ? [] : [predicate],
    topics: topic === undefined ? undefined : [topic],
  });
  const seen = new Set(starts.map(({ end }) => end.key));
  const found: Reached[] = [];
  let frontier = starts;
  for (let hop = 0; hop < depth && frontier.length > 0 && found.length < MAX_REACH; hop++) {
    frontier = await onward(ties, frontier, seen);
    found.push(...frontier);
  }
  return found;
}

async function colleagues(view: View, people: readonly Reached[]): Promise<Reached[]> {
  const ties = new Ties(view, { outgoing: ["works_at"], incoming: ["works_at"] });
  const seen = new Set(people.length === 1 ? people.map(({ end }) => end.key) : []);
  const employers = (await onward(ties, people, seen)).filter(({ path }) => path.at(-1)?.isForward);
  return (await onward(ties, employers, seen)).filter(({ end, path }) => end.key !== path.at(-2)?.from.key);
}

/** One hop to entities that are not in `seen`, which it adds them to. */
async function onward(ties: Ties, frontier: readonly Reached[], seen: Set<string>): Promise<Reached[]> {
  await ties.load(frontier.map(({ end }) => end));
  const next = frontier.flatMap((reached) =>
    ties
      .of(reached.end)
      .filter(({ to }) => !seen.has(to.key))
      .map((tie) => joined(reached, { end: tie.to, path: [tie] })),
  );
  for (const { end } of next) seen.add(end.key);
  return uniqueBy(next, ({ end }) => end.key);
}

import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy } from "../collections.js";
import { type Alias, type Claim, Naming, objectBranch, spanOf, topicBranch } from "../timeline/index.js";

/** Joins all that has ever been joined, so that two keys that it keeps apart were apart at every record time. */
export function everJoined(aliases: readonly Alias[]): Naming {
  return Naming.of(aliases);
}

/**
 * Splits one family's claims into groups that have never been able to affect one another, so that each can be replayed
 * by itself. A denial that names no object or topic runs in every group that it could reach.
 */
export function independentGroups<Entry extends Claim>(
  family: Predicate,
  claims: readonly Entry[],
  joined: Naming,
): Entry[][] {
  const { symmetric, values, manyWithoutTopic } = PREDICATES[family];
  const endsOf = ({ subject, object }: Claim): string[] =>
    (symmetric && object ? [subject, object] : [subject]).map((end) => joined.entity(end).key).sort();
  if (symmetric && values === "one") return connected(claims, endsOf);

  if (manyWithoutTopic) return byTopicOrObject(claims, joined);

  /** Undefined for a denial that fits any group. */
  const branchOf = (claim: Claim): string | null | undefined => {
    if (values === "many") return claim.object ? (symmetric ? null : joined.entity(claim.object).key) : undefined;
    if (values === "one") return null;
    const { topic, stance } = spanOf(claim);
    return topic === null ? (stance === "holds" ? null : undefined) : joined.topic(topic);
  };
  const blanket = groupBy(
    claims.filter((claim) => branchOf(claim) === undefined),
    ({ subject }) => joined.entity(subject).key,
  );
  const groups = groupBy(
    claims.filter((claim) => branchOf(claim) !== undefined),
    (claim) => JSON.stringify([endsOf(claim), branchOf(claim)]),
  );
  return [...groups.values()].map((group) => [
    ...group,
    ...[...new Set(endsOf(group[0]))].flatMap((key) => blanket.get(key) ?? []),
  ]);
}

/** A value with no topic takes those that other claims give it, which links their slots. */
function byTopicOrObject<Entry extends Claim>(claims: readonly Entry[], joined: Naming): Entry[][] {
  const linksOf = ({ subject, topic, object }: Claim): string[] =>
    [topic && topicBranch(joined.topic(topic)), object && objectBranch(joined.entity(object).key)].flatMap((branch) =>
      branch ? JSON.stringify([joined.entity(subject).key, branch]) : [],
    );
  const subjectOf = ({ subject }: Claim): string => joined.entity(subject).key;
  const blanket = groupBy(
    claims.filter((claim) => linksOf(claim).length === 0),
    subjectOf,
  );
  const named = claims.filter((claim) => linksOf(claim).length > 0);
  return connected(named, linksOf).map((group) => [...group, ...(blanket.get(subjectOf(group[0])) ?? [])]);
}

function connected<Item>(items: readonly Item[], endsOf: (item: Item) => string[]): [Item, ...Item[]][] {
  const parents = new Map<string, string>();
  const rootOf = (key: string): string => {
    let root = key;
    for (let parent = parents.get(root); parent !== undefined; parent = parents.get(root)) root = parent;
    if (root !== key) parents.set(key, root);
    return root;
  };
  for (const item of items) {
    const [a = "", b = a] = endsOf(item).map(rootOf);
    if (a !== b) parents.set(a, b);
  }
  return [...groupBy(items, (item) => rootOf(endsOf(item)[0] ?? "")).values()];
}

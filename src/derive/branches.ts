import { PREDICATES } from "../../predicates/index.js";
import { unique, uniqueBy } from "../collections.js";
import type { ScopeTransaction } from "../graph/index.js";
import { beliefsInSlots, claimsInBranches } from "../graph/slots.js";
import { type Belief, branchOf, type Claim, objectBranch, TRUNK, timeline, topicBranch } from "../timeline/index.js";
import type { Replay } from "./replay.js";

/**
 * Derives only the beliefs that these claims can alter: those of their topics, or of their objects. They are one subject's,
 * in one family, with their names resolved. Undefined if any of them may reach the whole family.
 */
export async function replayBranches(
  tx: ScopeTransaction,
  changed: readonly [Claim, ...Claim[]],
): Promise<Replay | undefined> {
  const [first] = changed;
  const { values, symmetric, defaultTopic, manyWithoutTopic } = PREDICATES[first.predicate];
  const hasObjects = values === "many" || manyWithoutTopic === true;
  const isNarrow = (claim: Claim): boolean =>
    claim.topic === null ? hasObjects && branchOf(claim) !== TRUNK : claim.topic !== defaultTopic;
  if (symmetric || !changed.every(isNarrow)) return undefined;

  const naming = tx.naming();
  const topicsOf = (claims: readonly Claim[]): string[] => unique(claims.flatMap(({ topic }) => topic ?? []));
  const objectsOf = (claims: readonly Claim[]): string[] => unique(claims.flatMap(({ object }) => object?.key ?? []));
  const byObject = (claims: readonly Claim[]): string[] =>
    unique(objectsOf(claims).flatMap((key) => [key, ...naming.spellings(key)])).map(objectBranch);
  const byTopic = topicsOf(changed).flatMap((topic) => naming.spellings(topic, "topic").map(topicBranch));
  // A value that names no topic takes those that others give it, so there all topics are replayed together.
  const prefixes = manyWithoutTopic ? [topicBranch("")] : [];
  const own = naming.apply(
    await claimsInBranches(tx, first, { branches: [TRUNK, ...byTopic, ...byObject(changed)], prefixes }),
  );
  const topics = topicsOf(manyWithoutTopic ? [...changed, ...own] : changed);
  const objects = hasObjects ? objectsOf(changed) : [];

  const further = byObject(own.filter(({ topic }) => topic !== null));
  const [beside, [stored = []]] = await Promise.all([
    further.length > 0 ? claimsInBranches(tx, first, { branches: further }) : [],
    beliefsInSlots(tx, [{ subjectKey: first.subject.key, predicate: first.predicate, topics, objects }]),
  ]);
  const claims = uniqueBy([...own, ...naming.apply(beside)], ({ id }) => id);
  const { beliefs, support } = timeline(tx.scope, claims);
  const isGoverned = ({ topic, object }: Belief): boolean =>
    topic === null ? objects.includes(object.key) : topics.includes(topic);
  return { claims, stored, derived: { beliefs: beliefs.filter(isGoverned), support } };
}

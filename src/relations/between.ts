import { uniqueBy } from "../collections.js";
import { kinWordOf } from "../english/kin-words.js";
import { findFacts } from "../graph/index.js";
import type { Term } from "../timeline/index.js";
import { kinBetween } from "./family.js";
import { follow, joined, startingAt } from "./follow.js";
import { following, MAX_DEPTH, ROLES } from "./relation.js";
import { crossings, type Reached, type Tie, type View } from "./ties.js";

export interface NamedTie extends Reached {
  readonly name: string;
}

const CHAINS = [
  { predicate: "reports_to", above: "indirect manager", below: "indirect report" },
  { predicate: "depends_on", above: "indirect dependency", below: "indirect dependent" },
] as const;

/** Everything that `other` is to `entity`: kin first, then single facts, then what follows from several. */
export async function tiesBetween(view: View, entity: Term, other: Term): Promise<NamedTie[]> {
  if (entity.key === other.key) return [];
  const ties = [
    ...(await kinBetween(view, entity, other)),
    ...(await directTies(view, entity, other)),
    ...(await chainTies(view, entity, other)),
    ...(await sharedEmployers(view, entity, other)),
  ];
  return uniqueBy(ties, ({ name }) => name);
}

async function directTies(view: View, entity: Term, other: Term): Promise<NamedTie[]> {
  const { tx, asOf, knownAt } = view;
  const keys = [entity.key, other.key];
  return crossings(view, await findFacts(tx, { keys, otherKeys: keys, asOf, knownAt }))
    .filter(({ from, to }) => from.key === entity.key && to.key === other.key)
    .filter(({ fact }) => !["sibling_of", "parent_of", "partner_of"].includes(fact.predicate))
    .filter(({ fact }) => fact.predicate !== "has_attribute" || !kinWordOf(fact.topic ?? ""))
    .map((tie) => ({ name: roleOf(tie), end: other, path: [tie] }));
}

function roleOf({ fact: { predicate, topic }, isForward }: Tie): string {
  const name = predicate === "has_contact" ? `${topic} contact` : (topic ?? predicate);
  return ROLES[predicate]?.[isForward ? 0 : 1] ?? (isForward ? name : `inverse of ${name}`);
}

/** Both chains are walked upwards, where they are narrow. */
async function chainTies(view: View, entity: Term, other: Term): Promise<NamedTie[]> {
  const ties: NamedTie[] = [];
  for (const { predicate, above, below } of CHAINS) {
    const climb = async (from: Term, to: Term): Promise<Reached[]> =>
      (await follow(view, startingAt(from), following(predicate, "out", MAX_DEPTH))).filter(
        ({ end, path }) => end.key === to.key && path.length > 1,
      );
    for (const reached of await climb(entity, other)) ties.push({ ...reached, name: above });
    for (const reached of await climb(other, entity)) ties.push({ ...backwards(reached, other), name: below });
  }
  return ties;
}

async function sharedEmployers(view: View, entity: Term, other: Term): Promise<NamedTie[]> {
  const own = await follow(view, startingAt(entity), following("works_at"));
  const theirs = own.length > 0 ? await follow(view, startingAt(other), following("works_at")) : [];
  return own.flatMap((employer) =>
    theirs
      .filter(({ end }) => end.key === employer.end.key)
      .map((shared) => ({ ...joined(employer, backwards(shared, other)), name: "colleague" })),
  );
}

function backwards({ path }: Reached, start: Term): Reached {
  const turned = path.map(({ fact, from, to, isForward }) => ({ fact, from: to, to: from, isForward: !isForward }));
  return { end: start, path: turned.reverse() };
}

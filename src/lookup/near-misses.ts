import { distance } from "fastest-levenshtein";
import { compareText, unique } from "../collections.js";
import { type BeliefFilter, entitiesByPrefix, findFacts, type ScopeTransaction } from "../graph/index.js";

import { namesakesOf } from "../graph/names.js";
import { keyOf, type Term } from "../timeline/index.js";

const CANDIDATES = 500;
const LISTED = 5;

/** What does exist, near to what a look-up did not find. */
export interface NearMisses {
  /** The topics that the subject has for the predicate. */
  topics: string[];
  nearNames: string[];
  /** There if some have the very name, and keys that keep them apart. Ask again with one of them. */
  namesakes?: { name: string; key: string }[];
}

export async function nearMisses(
  tx: ScopeTransaction,
  { keys, direction, predicates, asOf, knownAt }: BeliefFilter,
): Promise<NearMisses> {
  const [key] = keys ?? [];
  if (key === undefined) return { topics: [], nearNames: [] };
  const facts = direction ? [] : await findFacts(tx, { keys, predicates, asOf, knownAt, limit: CANDIDATES });

  const candidates = [
    ...(await entitiesByPrefix(tx, [...key][0] ?? "", CANDIDATES)),
    ...(await entitiesByPrefix(tx, key, LISTED + 1)),
  ];
  const near = candidates
    .filter((other) => other.key !== key && isNear(key, other.key))
    .sort((a, b) => distance(key, a.key) - distance(key, b.key) || compareText(a.key, b.key));
  const nearNames: string[] = [];
  // An entity outlives its facts, and may be newer than `knownAt`.
  const isKnownOf = async (other: Term): Promise<boolean> =>
    (await findFacts(tx, { keys: [other.key], direction: "both", knownAt, limit: 1 })).length > 0;
  for (const other of near.slice(0, 4 * LISTED)) if (await isKnownOf(other)) nearNames.push(other.name);
  const namesakes: Term[] = [];
  for (const other of await namesakesOf(tx, [key]))
    if (other.key !== key && keyOf(other.name) === key && (await isKnownOf(other))) namesakes.push(other);
  return {
    ...(namesakes.length > 0 && { namesakes: namesakes.sort((a, b) => compareText(a.key, b.key)) }),
    topics: unique(facts.flatMap(({ topic }) => topic ?? [])).sort(),
    nearNames: unique(nearNames).slice(0, LISTED),
  };
}

function isNear(a: string, b: string): boolean {
  return a.startsWith(`${b} `) || b.startsWith(`${a} `) || distance(a, b) <= (a.length > 4 ? 2 : 1);
}

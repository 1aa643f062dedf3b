import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import { claimsByObject, claimsBySubject, type LoggedClaim, type ScopeTransaction } from "../graph/index.js";
import { type Discrepancy, discrepancyOf } from "../graph/versions.js";
import { type Alias, FAMILIES, familyOf, membersOf, type Naming, SYMMETRIC } from "../timeline/index.js";
import { everJoined, independentGroups } from "./groups.js";
import { versionsOf } from "./past.js";
import { endsOf } from "./replay.js";

const SUBJECTS_PER_PAGE = 200;

export function pagesOf<Key>(keys: readonly Key[]): Key[][] {
  return Array.from({ length: Math.ceil(keys.length / SUBJECTS_PER_PAGE) }, (_, page) =>
    keys.slice(page * SUBJECTS_PER_PAGE, (page + 1) * SUBJECTS_PER_PAGE),
  );
}

/** How the edges that start from `keys`, past beliefs included, differ from a replay of the log. */
export async function compareWithLog(
  tx: ScopeTransaction,
  keys: readonly string[],
  families: readonly Predicate[] = FAMILIES,
): Promise<Discrepancy> {
  const joined = everJoined(tx.aliases);
  const aliasesOf = aliasFinder(tx.aliases, joined);
  const wanted = new Set(keys);
  const versions = [...groupBy(await logAround(tx, keys, families), ({ predicate }) => familyOf(predicate))]
    .flatMap(([family, claims]) => independentGroups(family, claims, joined))
    .flatMap((group) => versionsOf(tx.scope, group, aliasesOf(group)))
    .filter(({ subject }) => wanted.has(subject.key));
  return discrepancyOf(tx, keys, families.flatMap(membersOf), versions);
}

/** All the claims, retracted or not, that have ever had a say in the beliefs that name `keys` as a subject. */
export async function logAround(
  tx: ScopeTransaction,
  keys: readonly string[],
  families: readonly Predicate[],
): Promise<LoggedClaim[]> {
  const joined = everJoined(tx.aliases);
  const spell = (some: readonly string[]): string[] => unique(some.flatMap((key) => joined.spellings(key)));
  const own = spell(keys);
  const found = [await claimsBySubject(tx, own, families)];

  for (const family of families.filter((family) => SYMMETRIC.includes(family))) {
    const reached = new Set(own);
    for (let edge = own; edge.length > 0; ) {
      const ties = [...(await claimsBySubject(tx, edge, [family])), ...(await claimsByObject(tx, edge, [family]))];
      found.push(ties);
      edge = spell(ties.flatMap(endsOf)).filter((key) => !reached.has(key));
      if (PREDICATES[family].values === "many" && edge.length > 0) {
        found.push((await claimsBySubject(tx, edge, [family])).filter(({ object }) => object === null));
        break;
      }
      for (const key of edge) reached.add(key);
    }
  }
  return uniqueBy(found.flat(), ({ id, recordedAt }) => `${id} ${recordedAt}`);
}

/** Returns a look-up of the aliases that bear on some claims, in their order. */
function aliasFinder(aliases: readonly Alias[], joined: Naming): (claims: readonly LoggedClaim[]) => Alias[] {
  const byRoot = groupBy(aliases, ({ kind, to }) => (kind === "topic" ? joined.topic(to.key) : joined.entity(to).key));
  return (claims) => {
    const roots = claims.flatMap(({ subject, object, topic }) => [
      joined.entity(subject).key,
      object && joined.entity(object).key,
      topic && joined.topic(topic),
    ]);
    return unique(roots).flatMap((root) => (root === null ? [] : (byRoot.get(root) ?? [])));
  };
}

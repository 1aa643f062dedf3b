import { PREDICATES } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import {
  claimsByObject,
  claimsBySubject,
  claimsInPart,
  type LoggedClaim,
  type Part,
  type ScopeTransaction,
} from "../graph/index.js";
import { type Discrepancy, discrepancyOf } from "../graph/versions.js";
import { type Alias, type Belief, familyOf, type Naming, SYMMETRIC } from "../timeline/index.js";
import { everJoined, independentGroups } from "./groups.js";
import { versionsOf } from "./past.js";
import { endsOf } from "./replay.js";

/** How the part's edges, past beliefs included, differ from a replay of the log. */
export async function compareWithLog(tx: ScopeTransaction, part: Part): Promise<Discrepancy> {
  const joined = everJoined(tx.aliases);
  const aliasesOf = aliasFinder(tx.aliases, joined);
  const [keys, only] = [new Set(part.keys), new Set(part.only)];
  const isInPart = ({ subject, topic, object }: Belief): boolean =>
    keys.has(subject.key) && (!part.by || only.has(part.by === "topic" ? (topic ?? "") : object.key));
  const versions = [...groupBy(await logAround(tx, part), ({ predicate }) => familyOf(predicate))]
    .flatMap(([family, claims]) => independentGroups(family, claims, joined))
    .flatMap((group) => versionsOf(tx.scope, group, aliasesOf(group)))
    .filter(isInPart);
  return discrepancyOf(tx, part, versions);
}

/** All the claims, retracted or not, that have ever had a say in the part's beliefs. */
export async function logAround(tx: ScopeTransaction, { keys, families, by, only }: Part): Promise<LoggedClaim[]> {
  const joined = everJoined(tx.aliases);
  const spell = (some: readonly string[], kind?: Alias["kind"]): string[] =>
    unique(some.flatMap((key) => joined.spellings(key, kind)));
  const own = spell(keys);
  const dividers = only && spell(only, by === "topic" ? "topic" : "entity");
  const found = [await claimsInPart(tx, { keys: own, families, by, only: dividers })];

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

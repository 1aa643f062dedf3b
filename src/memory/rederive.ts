import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import { claimsByObject, claimsBySubject, type LoggedClaim, type ScopeTransaction } from "../graph/index.js";
import { type Discrepancy, discrepancyOf, linkMentions, mend, subjectKeys } from "../graph/versions.js";
import { everJoined, lanesOf } from "../lifecycle/lanes.js";
import { type Alias, FAMILIES, familyOf, membersOf, type Naming, SYMMETRIC } from "../timeline/index.js";
import type { ScopeContext } from "./context.js";
import { versionsOf } from "./past.js";
import { endsOf } from "./replay.js";

const SUBJECTS_PER_PAGE = 200;

export interface Rebuilt {
  /** Edges that the claims call for, and that were not there. An edge that was altered counts in both. */
  missing: number;
  /** Edges that were there, and that no claim calls for. */
  unfounded: number;
}

export function pagesOf(keys: readonly string[]): string[][] {
  return Array.from({ length: Math.ceil(keys.length / SUBJECTS_PER_PAGE) }, (_, page) =>
    keys.slice(page * SUBJECTS_PER_PAGE, (page + 1) * SUBJECTS_PER_PAGE),
  );
}

/** Checks a whole scope against its log, a page of subjects at a time, so that other calls get the lock in between. */
export async function rebuild(context: ScopeContext, dryRun: boolean, signal?: AbortSignal): Promise<Rebuilt> {
  const total = { missing: 0, unfounded: 0 };
  for (const keys of pagesOf(await context.read(subjectKeys, signal))) {
    // `read` holds the lock as a write does, but leaves the record clock alone: nothing new is being recorded.
    const { missing, unfounded } = await context.read(async (tx) => {
      const discrepancy = await compareWithLog(tx, keys);
      if (dryRun) return discrepancy;
      await linkMentions(tx, keys);
      await mend(tx, discrepancy);
      return discrepancy;
    }, signal);
    total.missing += missing.length;
    // A version that one write both made and withdrew was never believed at any `knownAt`.
    total.unfounded += unfounded.filter(
      ({ properties: { recordedAt, recordedUntil } }) => recordedUntil === undefined || recordedUntil !== recordedAt,
    ).length;
  }
  return total;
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
    .flatMap(([family, claims]) => lanesOf(family, claims, joined))
    .flatMap((lane) => versionsOf(tx.scope, lane, aliasesOf(lane)))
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

import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import {
  claimsByObject,
  claimsBySubject,
  findBeliefs,
  type LoggedClaim,
  type ScopeTransaction,
  type StoredBelief,
} from "../graph/index.js";
import { type Claim, type Instant, isKnown, membersOf, type Timeline, timeline } from "../timeline/index.js";

/** Claims that can affect one another, what the graph believes from them, and what it should. */
export interface Replay {
  readonly claims: readonly Claim[];
  readonly stored: readonly StoredBelief[];
  readonly derived: Timeline;
}

/** The entities whose beliefs a claim can change. */
export function endsOf({ subject, predicate, object }: Pick<Claim, "subject" | "predicate" | "object">): string[] {
  return PREDICATES[predicate].symmetric && object ? [subject.key, object.key] : [subject.key];
}

/**
 * Derives the beliefs of these entities, in one family of predicates, from their claims. Those that are `atHand`, with
 * their names resolved, need not be read back from the log.
 */
export async function replay(
  tx: ScopeTransaction,
  family: Predicate,
  entityKeys: readonly string[],
  atHand: readonly Claim[] = [],
): Promise<Replay[]> {
  const beliefsOf = (keys: readonly string[]): Promise<StoredBelief[]> =>
    findBeliefs(tx, ["fact", "challenger"], { keys, predicates: membersOf(family) });
  if (PREDICATES[family].symmetric) {
    const { keys, claims } = await interactingClaims(tx, family, entityKeys);
    return [{ claims, stored: await beliefsOf(keys), derived: timeline(tx.scope, claims) }];
  }

  const naming = tx.naming();
  const keys = unique(entityKeys.flatMap((key) => naming.spellings(key)));
  const ids = atHand.map(({ id }) => id);
  const [logged, stored] = await Promise.all([claimsBySubject(tx, keys, [family], ids), beliefsOf(keys)]);
  const claims = [...naming.apply(logged.filter((claim) => isKnown(claim))), ...atHand];
  const claimsOf = groupBy(claims, ({ subject }) => subject.key);
  const storedOf = groupBy(stored, ({ subject }) => naming.entity(subject).key);
  return unique([...claimsOf.keys(), ...storedOf.keys()]).map((key) => {
    const own = claimsOf.get(key) ?? [];
    return { claims: own, stored: storedOf.get(key) ?? [], derived: timeline(tx.scope, own) };
  });
}

/** The claims that decide the beliefs of `keys`, with their names resolved. `keys` may come back wider than it went in. */
export async function interactingClaims(
  tx: ScopeTransaction,
  family: Predicate,
  entityKeys: readonly string[],
  knownAt?: Instant,
): Promise<{ keys: string[]; claims: LoggedClaim[] }> {
  const naming = tx.naming(knownAt);
  const spell = (keys: readonly string[]): string[] => unique(keys.flatMap((key) => naming.spellings(key)));
  const known = (claims: LoggedClaim[]): LoggedClaim[] =>
    naming.apply(claims.filter((claim) => isKnown(claim, knownAt)));
  const { symmetric, values } = PREDICATES[family];

  const keys = spell(entityKeys);
  if (!symmetric) return { keys, claims: known(await claimsBySubject(tx, keys, [family])) };

  const claims: LoggedClaim[] = [];
  const reached = new Set(keys);
  for (let edge = keys; edge.length > 0; ) {
    const found = known([
      ...(await claimsBySubject(tx, edge, [family])),
      ...(await claimsByObject(tx, edge, [family])),
    ]);
    claims.push(...found);
    edge = spell(found.flatMap(endsOf)).filter((key) => !reached.has(key));
    if (values === "many") {
      // Ties do not compete, so of a neighbour's claims only "has none at all" can reach these people.
      claims.push(...known(await claimsBySubject(tx, edge, [family])).filter(({ object }) => object === null));
      break;
    }
    for (const key of edge) reached.add(key);
  }
  return { keys: [...reached], claims: uniqueBy(claims, ({ id }) => id) };
}

import { groupBy, unique } from "../collections.js";
import { fingerprintOf } from "../graph/belief-rows.js";
import { differenceOf, type LoggedClaim, type StoredBelief } from "../graph/index.js";
import type { BeliefVersion } from "../graph/versions.js";
import {
  type Alias,
  append,
  type Belief,
  type Claim,
  horizonOf,
  type Instant,
  insert,
  isFact,
  isKnown,
  isPlain,
  Naming,
  NEVER,
  timeline,
} from "../timeline/index.js";
import { Turns } from "./turns.js";

/** Replays claims and aliases through record time: every version of every belief that writing them would have left. */
export function versionsOf(scope: string, claims: readonly LoggedClaim[], aliases: readonly Alias[]): BeliefVersion[] {
  const recorded = groupBy(claims, ({ recordedAt }) => recordedAt);
  const upheavals = new Set([
    ...claims.flatMap(({ retractedAt }) => retractedAt ?? []),
    ...aliases.flatMap(({ recordedAt, retractedAt }) => [recordedAt, retractedAt ?? recordedAt]),
  ]);
  const versions = new Versions();
  const notes = new Set<string>();
  let turns = new Turns([]);
  let horizon = Number.NEGATIVE_INFINITY;

  /** The same short cuts as a write takes, without which a long slot would cost the square of its length. */
  function takeShortCut(claim: Claim, time: Instant): boolean {
    const isLatest = isPlain(claim) && claim.eventTime > horizon;
    const open = isLatest ? [...versions.open].filter(({ subject }) => subject.key === claim.subject.key) : [];
    const appended = isLatest && append(scope, open, claim);
    if (appended) return versions.revise(open, appended, time);
    const around = turns.around(claim);
    const inserted = around && insert(scope, claim, around);
    return inserted !== undefined && versions.revise(inserted.without.beliefs, inserted.with.beliefs, time);
  }

  for (const time of unique([...recorded.keys(), ...upheavals]).sort((a, b) => a - b)) {
    const naming = new Naming(aliases, time);
    const added = recorded.get(time) ?? [];
    const [claim] = added.length === 1 && !upheavals.has(time) ? naming.apply(added) : [];
    if (claim && !notes.has(claim.noteId) && takeShortCut(claim, time)) turns.add(claim);
    else {
      const known = naming.apply(claims.filter((claim) => isKnown(claim, time)));
      versions.revise([...versions.held.values()], timeline(scope, known).beliefs, time);
      turns = new Turns(known);
    }
    for (const claim of added) {
      notes.add(claim.noteId);
      horizon = Math.max(horizon, horizonOf(claim));
    }
  }
  return [...versions.past, ...[...versions.held.values()].map((belief) => ({ ...belief, recordedUntil: null }))];
}

/** Does in memory what `reviseBeliefs` does to the graph. */
class Versions {
  readonly past: BeliefVersion[] = [];
  /** By fingerprint. */
  readonly held = new Map<string, StoredBelief>();
  /** Those of `held` that have no end. */
  readonly open = new Set<StoredBelief>();

  /** False, and nothing changes, if a belief that would be withdrawn is not held. */
  revise(before: readonly Belief[], after: readonly Belief[], time: Instant): boolean {
    const difference = differenceOf(before, after);
    const withdrawn = difference.withdrawn.flatMap((belief) => this.held.get(fingerprintOf(belief)) ?? []);
    if (withdrawn.length < difference.withdrawn.length) return false;
    const supersededAt = new Map(withdrawn.map((belief) => [belief.id, belief.supersededAt]));
    for (const belief of withdrawn) {
      this.held.delete(fingerprintOf(belief));
      this.open.delete(belief);
      this.past.push({ ...belief, recordedUntil: time });
    }
    for (const belief of difference.added) {
      const stored = {
        ...belief,
        element: "",
        usage: null,
        recordedAt: time,
        supersededAt: isFact(belief) && belief.supersededBy ? (supersededAt.get(belief.id) ?? time) : null,
      };
      this.held.set(fingerprintOf(stored), stored);
      if (belief.to === NEVER) this.open.add(stored);
    }
    return true;
  }
}

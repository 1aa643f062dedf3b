import { groupBy, unique } from "../collections.js";
import { differenceOf, type LoggedClaim, type StoredBelief } from "../graph/index.js";
import type { BeliefVersion } from "../graph/versions.js";
import {
  type Alias,
  append,
  type Belief,
  horizonOf,
  type Instant,
  isFact,
  isKnown,
  isPlain,
  Naming,
  NEVER,
  timeline,
} from "../timeline/index.js";

/** Replays claims and aliases through record time: every version of every belief that writing them would have left. */
export function versionsOf(scope: string, claims: readonly LoggedClaim[], aliases: readonly Alias[]): BeliefVersion[] {
  const recorded = groupBy(claims, ({ recordedAt }) => recordedAt);
  const upheavals = new Set([
    ...claims.flatMap(({ retractedAt }) => retractedAt ?? []),
    ...aliases.flatMap(({ recordedAt, retractedAt }) => [recordedAt, retractedAt ?? recordedAt]),
  ]);
  const versions = new Versions();
  const notes = new Set<string>();
  let horizon = Number.NEGATIVE_INFINITY;

  for (const time of unique([...recorded.keys(), ...upheavals]).sort((a, b) => a - b)) {
    const naming = new Naming(aliases, time);
    const added = recorded.get(time) ?? [];
    const [claim] = added.length === 1 && !upheavals.has(time) ? naming.apply(added) : [];
    // The same short cut as a write takes, without which a long slot would cost the square of its length.
    const isLatest = claim && isPlain(claim) && claim.eventTime > horizon && !notes.has(claim.noteId);
    const open = isLatest ? [...versions.open].filter(({ subject }) => subject.key === claim.subject.key) : [];
    const appended = isLatest && append(scope, open, claim);
    if (appended) versions.revise(open, appended, time);
    else {
      const known = naming.apply(claims.filter((claim) => isKnown(claim, time)));
      versions.revise([...versions.held], timeline(scope, known).beliefs, time);
    }
    for (const claim of added) {
      notes.add(claim.noteId);
      horizon = Math.max(horizon, horizonOf(claim));
    }
  }
  return [...versions.past, ...[...versions.held].map((belief) => ({ ...belief, recordedUntil: null }))];
}

/** Does in memory what `reviseBeliefs` does to the graph. */
class Versions {
  readonly past: BeliefVersion[] = [];
  readonly held = new Set<StoredBelief>();
  /** Those of `held` that have no end. */
  readonly open = new Set<StoredBelief>();

  revise(before: readonly StoredBelief[], after: readonly Belief[], time: Instant): void {
    const { withdrawn, added } = differenceOf(before, after);
    const supersededAt = new Map(withdrawn.map((belief) => [belief.id, belief.supersededAt]));
    for (const belief of withdrawn) {
      this.held.delete(belief);
      this.open.delete(belief);
      this.past.push({ ...belief, recordedUntil: time });
    }
    for (const belief of added) {
      const stored = {
        ...belief,
        element: "",
        usage: null,
        recordedAt: time,
        supersededAt: isFact(belief) && belief.supersededBy ? (supersededAt.get(belief.id) ?? time) : null,
      };
      this.held.add(stored);
      if (belief.to === NEVER) this.open.add(stored);
    }
  }
}

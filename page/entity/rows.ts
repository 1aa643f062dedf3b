import { groupBy } from "../../src/collections.js";
import type { DisputedFact } from "../../src/index.js";
import { type Named, seenFrom, withKey } from "../words/facts.js";
import { endOf, startOf } from "../words/time.js";

export interface Bar {
  fact: DisputedFact;
  label: string;
}

/** One slot. Periods that overlap are in different lanes. */
export interface Row {
  id: string;
  slot: string;
  lanes: Bar[][];
}

/** The entity's own slots come first, then those in which it is the value. */
export function rowsOf(entity: Named, facts: readonly DisputedFact[]): Row[] {
  const seen = facts.map((fact) => ({ fact, ...seenFrom(entity, fact) }));
  return [...groupBy(seen, ({ fact, isOwn, slot }) => `${isOwn ? 0 : 1} ${slot} ${fact.predicate}`)]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([id, own]) => ({
      id,
      slot: own[0].slot,
      lanes: lanesOf(own.map(({ fact, other }) => ({ fact, label: withKey(other) }))),
    }));
}

function lanesOf(bars: Bar[]): Bar[][] {
  const lanes: Bar[][] = [];
  for (const bar of bars.sort((a, b) => startOf(a.fact) - startOf(b.fact) || a.label.localeCompare(b.label))) {
    const free = lanes.find((lane) => endOfLane(lane) <= startOf(bar.fact));
    if (free) free.push(bar);
    else lanes.push([bar]);
  }
  // A row that is cut short then shows what still holds.
  return lanes.sort((a, b) => Math.sign(endOfLane(b) - endOfLane(a)) || 0);
}

function endOfLane(lane: readonly Bar[]): number {
  const last = lane.at(-1);
  return last ? endOf(last.fact) : 0;
}

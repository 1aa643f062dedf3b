import { groupBy } from "../collections.js";
import type { StoredBelief, StoredFact } from "../graph/index.js";
import type { SearchTimes } from "../graph/search/index.js";
import { BEGINNING, contains, type Instant, isFact, isSingleValued, overlap } from "../timeline/index.js";
import type { QuestionTime } from "./question-time.js";

/** How a fact stands at the time that is asked about. */
export type Standing = "holds" | "planned" | "past";

export interface TimeFrame extends QuestionTime {
  /** `knownAt`, or the present. */
  readonly now: Instant;
  /** `asOf`, or else `now`. */
  readonly at: Instant;
  /** Set if the caller gave it: what was said later is then out of sight. */
  readonly asOf?: Instant;
  readonly knownAt?: Instant;
  readonly audit: boolean;
}

/** The frame of a read that has no question. */
export function frameAt(now: Instant): TimeFrame {
  return { now, at: now, historical: false, period: null, audit: false };
}

export function showsPast({ historical, audit }: TimeFrame): boolean {
  return historical || audit;
}

export function searchTimesOf(frame: TimeFrame): SearchTimes {
  const { at, period, knownAt } = frame;
  return { at, window: period ?? { from: at, to: at + 1 }, after: showsPast(frame) ? BEGINNING : at, knownAt };
}

/** The times of a search for what holds or is planned, whatever the question asks. */
export function presentOf({ at, knownAt }: TimeFrame): SearchTimes {
  return { at, window: { from: at, to: at + 1 }, after: at, knownAt };
}

export function standingOf({ from, to }: StoredFact, { at }: TimeFrame): Standing {
  if (to <= at) return "past";
  return from > at ? "planned" : "holds";
}

export function isInConflict({ conflicts }: StoredFact, { at, period }: TimeFrame): boolean {
  return conflicts.some((conflict) => (period ? overlap(conflict, period) : contains(conflict, at)));
}

/** The facts that may be shown. If the question names a period, a slot that had a value then shows only that. */
export function visibleFacts(beliefs: readonly StoredBelief[], frame: TimeFrame): StoredFact[] {
  const { asOf, period, audit } = frame;
  const facts = beliefs
    .filter((belief): belief is StoredFact => isFact(belief))
    .filter(({ from, statedAt }) => asOf === undefined || Math.min(from, statedAt) <= asOf)
    .filter((fact) => showsPast(frame) || standingOf(fact, frame) !== "past");
  if (!period || audit) return facts;
  return [
    ...groupBy(facts, ({ subject, predicate, topic }) => `${subject.key}|${predicate}|${topic}`).values(),
  ].flatMap((slot) => {
    const then = slot.filter((fact) => overlap(fact, period));
    if (then.length > 0) return then;
    return isSingleValued(slot[0]) ? slot.filter((fact) => standingOf(fact, frame) !== "past") : slot;
  });
}

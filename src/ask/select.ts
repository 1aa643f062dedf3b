import { match } from "ts-pattern";
import { PREDICATES } from "../../predicates/index.js";
import { groupBy } from "../collections.js";
import type { StoredFact } from "../graph/index.js";
import type { Selection } from "../reader/questions/query.js";
import type { Reached } from "../relations/index.js";
import { BEGINNING, contains, type Instant, isSingleValued, NEVER, overlap, type Period } from "../timeline/index.js";
import { dateOf } from "./dates.js";
import { lastFact, lastTie } from "./inquiry.js";
import type { Question } from "./question.js";

type Time = Pick<Question, "period" | "isPast"> & { readonly now: Instant };

/** The results that a selection means, of a slot's `ends`. `named` are those of them that the question names. */
export function select(
  selection: Selection,
  ends: readonly Reached[],
  named: readonly Reached[],
  time: Time,
): Reached[] {
  const { period, now } = time;
  const meant = named.length > 0 ? named : ends;
  const where = (test: (fact: StoredFact) => boolean, among = meant): Reached[] =>
    among.filter((end) => test(lastFact(end)));
  const isWithin = (instant: Instant): boolean => contains(period ?? { from: BEGINNING + 1, to: now + 1 }, instant);
  const isBrief = meant.every((end) => PREDICATES[lastFact(end).predicate].brief);

  return match(selection)
    .with("holding", () => where((fact) => holds(fact, time)))
    .with("ever", () => where((fact) => (period ? overlap(fact, period) : fact.from <= now)))
    .with("began", () => where(({ from }) => isWithin(from)))
    .with("ended", () => {
      const isBack = (end: Reached): boolean =>
        where((fact) => contains(fact, now)).some((other) => isSame(end, other));
      return where(({ to }) => (isBrief && !time.isPast ? to > now : isWithin(to))).filter(
        (end) => period || !isBack(end),
      );
    })
    .with("changed", () => {
      const follows = (end: Reached): boolean =>
        ends.some((other) => lastFact(other).to <= lastFact(end).from && hasSameStart(end, other));
      const fresh = where(({ from }) => isWithin(from)).filter((end) => named.length > 0 || follows(end));
      const over = where(({ to }) => isWithin(to)).filter((end) => !fresh.some((other) => hasSameStart(end, other)));
      return [...fresh, ...over];
    })
    .with("first", () =>
      eachStart(
        where(({ from }) => from <= now),
        ({ from }) => -from,
      ),
    )
    .with("previous", () => {
      if (isBrief)
        return eachStart(
          where(({ from }) => from <= now),
          ({ from }) => from,
        );
      const until = Math.min(now, ...named.map((end) => lastFact(end).from));
      return eachStart(
        where(({ to }) => to <= until, ends),
        ({ to }) => to,
      );
    })
    .with("next", () => {
      if (named.length > 0 && !isBrief) {
        const since = Math.min(...named.map((end) => lastFact(end).to));
        return eachStart(
          where(({ from }) => from >= since, ends),
          ({ from }) => -from,
        );
      }
      const coming = (fact: StoredFact): Period | undefined =>
        (contains(fact, now) && dateOf(fact, now)) || (fact.from > now ? fact : undefined);
      const ahead = where((fact) => (coming(fact)?.to ?? BEGINNING) > now);
      return greatest(ahead, (fact) => -(coming(fact)?.from ?? NEVER));
    })
    .with("not", () => {
      const still = where((fact) => holds(fact, time), named);
      // A list that lacks a value does not deny it.
      const denying = where((fact) => isSingleValued(fact) && holds(fact, time), ends);
      const over = where(({ to }) => to <= now, named).filter(
        (end) => !denying.some((other) => hasSameStart(end, other)),
      );
      return [...denying, ...over].filter((end) => !still.some((other) => hasSameStart(end, other)));
    })
    .exhaustive();
}

/** A trip holds for days, so it goes by the question's tense. In "Is the audit in July?" the month is the value. */
function holds(fact: StoredFact, { period, isPast, now }: Time): boolean {
  const { brief, to } = PREDICATES[fact.predicate];
  if (period && (brief || isPast || !(contains(period, now) || to === "date"))) return overlap(fact, period);
  if (brief) return isPast ? fact.from <= now : fact.to > now;
  return contains(fact, now);
}

function hasSameStart(one: Reached, other: Reached): boolean {
  return lastTie(one).from.key === lastTie(other).from.key;
}

function isSame(one: Reached, other: Reached): boolean {
  return hasSameStart(one, other) && one.end.key === other.end.key;
}

function eachStart(ends: readonly Reached[], measure: (fact: StoredFact) => number): Reached[] {
  return [...groupBy(ends, (end) => lastTie(end).from.key).values()].flatMap((own) => greatest(own, measure));
}

function greatest(ends: readonly Reached[], measure: (fact: StoredFact) => number): Reached[] {
  const most = Math.max(...ends.map((end) => measure(lastFact(end))));
  return ends.filter((end) => measure(lastFact(end)) === most);
}

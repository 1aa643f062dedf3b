import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy } from "../collections.js";
import { kinWordOf } from "../english/kin-words.js";
import { DAY, type HeldBelief, type Instant } from "../timeline/index.js";

const YEAR = 365 * DAY;

/** A first guess at how many years a value lasts, until the scope's own history says better. */
const YEARS: Readonly<Record<Predicate, number>> = {
  sibling_of: Number.POSITIVE_INFINITY,
  parent_of: Number.POSITIVE_INFINITY,
  born_on: Number.POSITIVE_INFINITY,
  partner_of: 15,
  friend_of: 15,
  likes: 10,
  dislikes: 10,
  located_in: 7,
  owns: 7,
  prefers: 5,
  works_at: 4,
  member_of: 4,
  studies_at: 3,
  has_role: 3,
  uses: 3,
  depends_on: 3,
  decided: 3,
  reports_to: 2,
  subscribes_to: 2,
  has_contact: 2,
  has_attribute: 2,
  works_on: 1,
  scheduled_for: 1,
  travels_to: 0.25,
};

const LIFELONG_TOPIC = /\b(gender|name|birth\w*|born|blood|allerg\w*|native|nationality|hometown|founded|founder)\b/;

/** How many observed changes the first guess is worth against a kind of slot, and that kind against one slot. */
const GUESS_WEIGHT = 2;
const KIND_WEIGHT = 3;
/** Keeps a burst of mentions in one week from being taken for a weekly habit. */
const SHORTEST_HABIT = YEAR / 2;

/** How fast slots change, learnt from a scope's facts: a gamma-Poisson estimate for each kind of slot, then each slot. */
export class Pace {
  readonly #slotRates = new Map<string, number>();
  readonly #lastNews = new Map<string, Instant>();

  constructor(
    facts: readonly HeldBelief[],
    private readonly now: Instant,
  ) {
    for (const { subject, statedAt } of facts)
      this.#lastNews.set(subject.key, Math.max(statedAt, this.#lastNews.get(subject.key) ?? statedAt));
    const changing = facts.filter((fact) => canChange(fact) && fact.from <= now);
    for (const own of groupBy(changing, kindOf).values()) {
      // While its subject was still in the news, a change would probably have been heard of.
      const rate = this.#estimate(own, GUESS_WEIGHT, 1 / (YEARS[own[0].predicate] * YEAR), (fact) =>
        this.#newsOf(fact),
      );
      for (const [slot, values] of groupBy(own, slotOf))
        this.#slotRates.set(
          slot,
          this.#estimate(values, KIND_WEIGHT, rate, ({ statedAt }) => statedAt),
        );
    }
  }

  /** The mean time between changes of the fact's slot. Infinite for one that does not change. */
  lifetimeOf(fact: HeldBelief): number {
    const rate = this.#slotRates.get(slotOf(fact));
    return rate ? 1 / rate : Number.POSITIVE_INFINITY;
  }

  /** The chance that it has changed unnoticed. Silence counts for more about a fact that used to be mentioned often. */
  chanceOfChange(fact: HeldBelief): number {
    const heard = Math.max(fact.statedAt, fact.from);
    const overlooked = Math.max(0, this.#newsOf(fact) - heard);
    const habit = heard - fact.from + SHORTEST_HABIT;
    const surprise = (1 + overlooked / (2 * habit)) ** (fact.notes - 1);
    const odds = Math.expm1(Math.max(0, this.now - heard) / this.lifetimeOf(fact));
    return odds === 0 ? 0 : 1 - 1 / (1 + odds * surprise);
  }

  #newsOf({ subject, statedAt }: HeldBelief): Instant {
    return Math.min(this.now, this.#lastNews.get(subject.key) ?? statedAt);
  }

  #estimate(
    facts: readonly HeldBelief[],
    weight: number,
    prior: number,
    seenUntil: (fact: HeldBelief) => Instant,
  ): number {
    let [changes, exposure] = [weight, weight / prior];
    for (const fact of facts) {
      const hasEnded = fact.to <= this.now;
      changes += Number(hasEnded);
      exposure += Math.max(0, (hasEnded ? fact.to : seenUntil(fact)) - fact.from);
    }
    return changes / exposure;
  }
}

function canChange({ predicate, topic }: HeldBelief): boolean {
  if (PREDICATES[predicate].timeless) return false;
  return predicate !== "has_attribute" || topic === null || !(LIFELONG_TOPIC.test(topic) || kinWordOf(topic));
}

const kindOf = ({ predicate, topic }: HeldBelief): string => `${predicate}\0${topic}`;
const slotOf = (fact: HeldBelief): string => `${kindOf(fact)}\0${fact.subject.key}`;

import type { Predicate } from "../../predicates/index.js";
import { groupBy } from "../collections.js";
import { clauseOf, durationOf, nameOf } from "../english/clauses.js";
import { NameFinder } from "../english/name-finder.js";
import { contains, dayOf, type HeldBelief, type Instant, NEVER } from "../timeline/index.js";
import type { Concern } from "./concern.js";
import { Pace } from "./pace.js";

/** A fact is listed once the chance that it has changed is this high. */
const WORTH_ASKING = 0.3;
const LOW_CONFIDENCE = 0.7;

/** What goes with a job, and how surely it ends with it. */
const TIED_TO_JOB: Partial<Record<Predicate, number>> = { has_role: 0.85, reports_to: 0.9, works_on: 0.75 };
const TIED_TO_PERSON = 0.85;
const TIED_TO_TOOL = 0.8;

const stillTrue = (fact: HeldBelief): string => `Is it still true that ${clauseOf(fact)}?`;

export function unconfirmed<Fact extends HeldBelief>(facts: readonly Fact[], now: Instant): Concern<Fact>[] {
  const pace = new Pace(facts, now);
  const hasPassed = ({ predicate, object }: Fact): boolean => predicate === "scheduled_for" && object.name < dayOf(now);
  return facts
    .filter((fact) => fact.from <= now && fact.to === NEVER && !hasPassed(fact))
    .map((fact) => ({ fact, score: pace.chanceOfChange(fact) }))
    .filter(({ score }) => score >= WORTH_ASKING)
    .map(({ fact, score }) => {
      const stated = fact.notes > 1 ? `Stated ${fact.notes} times, but not for` : "Unconfirmed for";
      const reason = `${stated} ${durationOf(now - fact.statedAt)}; such a value lasts about ${durationOf(pace.lifetimeOf(fact))}.`;
      return { kind: "unconfirmed", score, reason, question: stillTrue(fact), facts: [fact] };
    });
}

export function unsure<Fact extends HeldBelief>(facts: readonly Fact[], now: Instant): Concern<Fact>[] {
  return facts
    .filter(({ to, notes, confidence }) => to > now && notes === 1 && confidence < LOW_CONFIDENCE)
    .map((fact) => ({
      kind: "low_confidence",
      score: 1 - fact.confidence,
      reason: `Stated once, with confidence ${fact.confidence}, and never corroborated.`,
      question: `Is it true that ${clauseOf(fact)}?`,
      facts: [fact],
    }));
}

/** Facts that leaned on another, which has ended since they were last stated. */
export function leftBehind<Fact extends HeldBelief>(facts: readonly Fact[], now: Instant): Concern<Fact>[] {
  const current = facts.filter((fact) => contains(fact, now));
  const bySubject = groupBy(current, ({ subject }) => subject.key);
  const byObject = groupBy(current, ({ object }) => object.key);
  const ties = new Set(current.map(tieOf));

  const leaningOnJob = (job: Fact): [Fact, number][] => [
    ...(bySubject.get(job.subject.key) ?? []).flatMap((fact): [Fact, number][] => {
      const score = TIED_TO_JOB[fact.predicate];
      return score ? [[fact, score]] : [];
    }),
    ...(byObject.get(job.subject.key) ?? [])
      .filter(
        ({ predicate, subject }) =>
          predicate === "reports_to" || (predicate === "has_contact" && subject.key === job.object.key),
      )
      .map((fact): [Fact, number] => [fact, TIED_TO_PERSON]),
  ];
  const namingObject = (ended: Fact): [Fact, number][] => {
    const finder = new NameFinder([ended.object.name]);
    return (bySubject.get(ended.subject.key) ?? [])
      .filter(({ predicate }) => ["has_attribute", "has_contact", "depends_on", "subscribes_to"].includes(predicate))
      .filter(({ topic, object }) => finder.isIn(topic) || finder.isIn(object.name))
      .map((fact) => [fact, TIED_TO_TOOL]);
  };

  const ended = facts.filter(
    (fact) =>
      fact.to <= now && ["works_at", "uses", "owns", "member_of"].includes(fact.predicate) && !ties.has(tieOf(fact)),
  );
  return [...groupBy(ended, tieOf).values()]
    .map((periods) => periods.reduce((latest, fact) => (fact.to > latest.to ? fact : latest)))
    .flatMap((old) =>
      [...(old.predicate === "works_at" ? leaningOnJob(old) : []), ...namingObject(old)]
        .filter(([fact]) => fact.statedAt < old.to && fact.from < old.to)
        .map(([fact, score]): Concern<Fact> => {
          const reason = `Last stated on ${dayOf(fact.statedAt)}, before ${nameOf(old.subject)} ${endingOf(old)} ${nameOf(old.object)} on ${dayOf(old.to)}.`;
          return { kind: "neighbour_superseded", score, reason, question: stillTrue(fact), facts: [fact] };
        }),
    );
}

const tieOf = ({ subject, predicate, object }: HeldBelief): string => `${subject.key}\0${predicate}\0${object.key}`;

function endingOf({ predicate }: HeldBelief): string {
  return predicate === "uses" || predicate === "owns" ? "gave up" : "left";
}

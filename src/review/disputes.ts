import { PREDICATES } from "../../predicates/index.js";
import { groupBy, uniqueBy } from "../collections.js";
import { clauseOf } from "../english/clauses.js";
import {
  type Belief,
  contains,
  familyOf,
  type HeldBelief,
  type Instant,
  isSingleValued,
  type OutrankedBelief,
} from "../timeline/index.js";
import type { Concern } from "./concern.js";

const CONFLICT = 0.95;
/** Times the challenger's own confidence. */
const CHALLENGE = 0.8;

export function conflicts<Fact extends HeldBelief>(facts: readonly Fact[], now: Instant): Concern<Fact>[] {
  const tied = facts.filter(({ conflicts }) => conflicts.some((period) => contains(period, now)));
  return [...byContest(tied).values()]
    .filter((rivals) => rivals.length > 1)
    .map((rivals) => ({
      kind: "conflict",
      score: CONFLICT,
      reason: "These have the same rank and date, so all hold until a later note settles it.",
      question: `Which is right: ${rivals.map(clauseOf).join(", or ")}?`,
      facts: rivals,
    }));
}

/** Outranked claims that are newer than the last word on the fact that they dispute. */
export function challenges<Fact extends HeldBelief>(
  facts: readonly Fact[],
  challengers: readonly OutrankedBelief[],
  now: Instant,
): Concern<Fact>[] {
  const holders = byContest(facts.filter((fact) => contains(fact, now)));
  const newest = challengers.filter((challenger) => contains(challenger, now)).sort((a, b) => b.from - a.from);
  return uniqueBy(newest, (challenger) => `${clauseOf(challenger)}\0${challenger.stance}`).flatMap((challenger) => {
    const held = contestsOf(challenger).flatMap((contest) => holders.get(contest) ?? []);
    const isTimeless = PREDICATES[challenger.predicate].timeless;
    if (held.some(({ statedAt, notes }) => (isTimeless ? notes > 1 : statedAt > challenger.from))) return [];
    const claimed = `${challenger.stance === "holds" ? "" : "it is no longer so that "}${clauseOf(challenger)}`;
    return {
      kind: "challenger",
      score: CHALLENGE * challenger.confidence,
      reason: `The note "${challenger.noteId}" says that ${claimed}, but ${challenger.reason}.`,
      question: `Is it true that ${claimed}?`,
      facts: held,
      noteId: challenger.noteId,
      claimId: challenger.claimId,
    };
  });
}

/** The places where a belief competes. A partner competes at both ends. */
export function contestsOf(belief: Belief): string[] {
  const { subject, predicate, topic, object } = belief;
  if (!isSingleValued(belief)) return [JSON.stringify([subject.key, familyOf(predicate), null, object.key])];
  const ends = PREDICATES[predicate].symmetric ? [subject, object] : [subject];
  return ends.map(({ key }) => JSON.stringify([key, predicate, topic]));
}

function byContest<Fact extends HeldBelief>(facts: readonly Fact[]): Map<string, Fact[]> {
  const entries = facts.flatMap((fact) => contestsOf(fact).map((contest) => ({ contest, fact })));
  const groups = groupBy(entries, ({ contest }) => contest);
  return new Map([...groups].map(([contest, own]) => [contest, own.map(({ fact }) => fact)]));
}

import { unique, uniqueBy } from "../../collections.js";
import type { StoredFact } from "../../graph/index.js";
import { type Claim, isAbout, isSingleValued, spanOf } from "../../timeline/index.js";
import type { RankedNote } from "../notes/select.js";
import type { Cues } from "./cues.js";
import { fitOf, type RankedFact } from "./walk.js";

/** What a fact gets of the score of a note that speaks of it. The claims of one note share that. */
const SHARES = { fitting: 0.6, other: 0.25 };

/** The facts in the slots that some notes, best first, speak of. So a stale note leads to what replaced it. */
export function factsBehind(notes: readonly RankedNote[], facts: readonly StoredFact[], cues: Cues): RankedFact[] {
  const ranked = notes.flatMap(({ sentences, score }) => {
    const claims = unique(sentences.flatMap(({ claims }) => claims)).map(spanOf);
    return facts
      .filter((fact) => claims.some((claim) => speaksOf(claim, fact)))
      .map((fact) => ({ fact, score: score / claims.length }));
  });
  return uniqueBy(ranked, ({ fact }) => fact.id).map(({ fact, score }) => ({
    fact,
    score: score * (fitOf(fact, cues, fact.object.name) > 0 ? SHARES.fitting : SHARES.other),
  }));
}

function speaksOf(claim: Claim, fact: StoredFact): boolean {
  if (!isSingleValued(claim)) return claim.subject.key === fact.subject.key && claim.object?.key === fact.object.key;
  const sharesEnd = isAbout(fact, claim.subject.key) || isAbout(claim, fact.subject.key);
  return sharesEnd && claim.predicate === fact.predicate && claim.topic === fact.topic;
}

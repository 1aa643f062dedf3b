/** @import { Challenger, Fact } from "../src/index.js" */
import { PREDICATES } from "./predicates.js";

/** @param {Fact} fact */
export const startOf = ({ validFrom }) => Date.parse(validFrom);

/** @param {Fact} fact */
export const endOf = ({ validTo }) => (validTo === null ? Number.POSITIVE_INFINITY : Date.parse(validTo));

/** @param {Fact | Challenger} fact */
export const slotOf = ({ subject, predicate, topic }) => JSON.stringify([subject, predicate, topic]);

/**
 * Spreads one slot's facts over as few lanes as keep them from overlapping.
 * @param {Fact[]} facts
 */
export function lanesOf(facts) {
  /** @type {{ end: number, facts: Fact[] }[]} */
  const lanes = [];
  for (const fact of facts.toSorted((a, b) => startOf(a) - startOf(b) || a.object.localeCompare(b.object))) {
    const free = lanes.find(({ end }) => end <= startOf(fact));
    if (!free) lanes.push({ end: endOf(fact), facts: [fact] });
    else {
      free.end = endOf(fact);
      free.facts.push(fact);
    }
  }
  return lanes.map((lane) => lane.facts);
}

/**
 * Whether the claim would displace this fact if its rank allowed.
 * @param {Challenger} claim
 * @param {Fact} fact
 */
export function challenges(claim, fact) {
  const { values, symmetric, opposite, manyWithoutTopic } = PREDICATES[fact.predicate];
  const ends = symmetric ? [fact.subject, fact.object] : [fact.subject];
  const sharedEnds = (symmetric ? [claim.subject, claim.object] : [claim.subject]).filter((end) => ends.includes(end));
  const isSameTie = symmetric ? sharedEnds.length === 2 : sharedEnds.length === 1 && claim.object === fact.object;
  if (claim.predicate !== fact.predicate) return claim.predicate === opposite && claim.stance === "holds" && isSameTie;
  if (claim.topic !== fact.topic) return false;
  if (claim.stance !== "holds") return isSameTie;
  const takesOne = values !== "many" && !(manyWithoutTopic && fact.topic === null);
  return takesOne && sharedEnds.length > 0 && !isSameTie;
}

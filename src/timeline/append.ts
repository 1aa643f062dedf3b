import { PREDICATES } from "../../predicates/index.js";
import { type Belief, corroborate, isFact, openFact, sourcedFrom } from "./belief.js";
import { type Claim, INFERENCE, RANKS } from "./claim.js";
import { type Instant, NEVER } from "./instant.js";
import { isSingleValued, sameValue } from "./opposition.js";
import { spanOf, takesTopicFromOthers } from "./span.js";

/** The latest time that a claim speaks of. A claim that changes how later ones are read has no such time. */
export function horizonOf(claim: Claim): Instant {
  if (claim.alongside || takesTopicFromOthers(claim)) return NEVER;
  const { from, to } = spanOf(claim);
  return Math.max(claim.eventTime, from, to === NEVER ? from : to);
}

/** A firm, undated statement that something is so, and that says nothing about any earlier time. */
export function isPlain(claim: Claim): boolean {
  const spec = PREDICATES[claim.predicate];
  return (
    claim.stance === "holds" &&
    claim.validFrom === null &&
    RANKS[claim.source].rank > INFERENCE &&
    !(spec.symmetric || spec.timeless || spec.to === "date") &&
    horizonOf(claim) === claim.eventTime &&
    spanOf(claim).to === NEVER
  );
}

/**
 * The short cut for the usual write: a plain claim, from a new note, later than the horizon of every claim that it can
 * interact with. Given their open-ended beliefs, returns what those become, or undefined if only a replay can tell.
 */
export function append(scope: string, open: readonly Belief[], claim: Claim): Belief[] | undefined {
  const span = spanOf(claim);
  const competes = (belief: Belief): boolean =>
    isSingleValued(span) ? belief.topic === span.topic : belief.object.key === span.object?.key;
  const untouched = open.filter((belief) => !competes(belief));
  const [held, ...others] = open.filter(competes);
  const fact = openFact(scope, span, span.from);
  if (!held) return [...untouched, fact];
  if (others.length > 0 || !isFact(held) || RANKS[held.source].rank > span.rank) return undefined;

  if (sameValue(held, span)) {
    const source = RANKS[held.source].rank < span.rank ? sourcedFrom(span) : {};
    const confidence = corroborate(held.confidence, span.confidence);
    return [...untouched, { ...held, ...source, confidence, notes: held.notes + 1, statedAt: span.eventTime }];
  }
  return [...untouched, { ...held, to: span.from, supersededBy: fact.id }, { ...fact, previous: held.object.name }];
}

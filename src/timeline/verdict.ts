import { match } from "ts-pattern";
import { groupBy } from "../collections.js";
import { type Belief, type HeldBelief, isFact, type OutrankedBelief } from "./belief.js";
import { type Claim, RANKS, type Term } from "./claim.js";
import { contains, dayOf, type Instant, NEVER } from "./instant.js";
import { denies, isAbout, isSingleValued } from "./opposition.js";
import { type Span, spanOf } from "./span.js";
import type { Timeline } from "./timeline.js";

export const OUTCOMES = [
  "accepted",
  "corroborated",
  "historical",
  "observed",
  "conflict",
  "no_effect",
  "rejected",
] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Verdict {
  readonly outcome: Exclude<Outcome, "rejected">;
  readonly reason: string;
}

/** One change of the beliefs, indexed so that a verdict costs the same however many claims came with it. */
interface Change {
  readonly now: Instant;
  /** The facts before it that have this object, or all of them. */
  heldBefore(object: Term | null): readonly HeldBelief[];
  readonly after: ReadonlyMap<string, HeldBelief>;
  readonly holdingNow: readonly HeldBelief[];
  supportedBy(claimId: string): HeldBelief[];
}

/** Says why a claim did or did not change what holds `now`, from the beliefs before it and the timeline with it. */
export function verdictsOn(before: readonly Belief[], after: Timeline, now: Instant): (claim: Claim) => Verdict {
  const change = changeOf(before.filter(isFact), after, now);
  const challengers = groupBy(
    after.beliefs.filter((belief): belief is OutrankedBelief => !isFact(belief) && belief.to > now),
    ({ claimId }) => claimId,
  );
  return (claim) => {
    const [challenger] = challengers.get(claim.id) ?? [];
    if (challenger) return { outcome: "observed", reason: challenger.reason };
    const span = spanOf(claim);
    return match(span.stance)
      .with("holds", () => onAssertion(span, change))
      .with("ended", "never", () => onDenial(span, change))
      .exhaustive();
  };
}

function changeOf(before: readonly HeldBelief[], after: Timeline, now: Instant): Change {
  const facts = after.beliefs.filter(isFact);
  const byObject = groupBy(before, ({ object }) => object.key);
  const byClaim = groupBy(
    facts.flatMap((fact) => (after.support.get(fact.id) ?? []).map((claimId) => ({ claimId, fact }))),
    ({ claimId }) => claimId,
  );
  return {
    now,
    heldBefore: (object) => (object ? (byObject.get(object.key) ?? []) : before),
    after: new Map(facts.map((fact) => [fact.id, fact])),
    holdingNow: facts.filter((fact) => contains(fact, now)),
    supportedBy: (claimId) => byClaim.get(claimId)?.map(({ fact }) => fact) ?? [],
  };
}

function onAssertion(span: Span, { now, heldBefore, holdingNow, supportedBy }: Change): Verdict {
  const supported = supportedBy(span.id);
  const fact = supported.find(({ to }) => to > now);
  if (!fact) {
    const holder = holdingNow.find((other) => sharesSlot(other, span));
    const last = supported.at(-1);
    if (holder) return { outcome: "historical", reason: `older than the value that holds now, ${holder.object.name}` };
    return { outcome: "historical", reason: last ? `it ended on ${dayOf(last.to)}` : "a later note overrules it" };
  }

  const at = Math.max(now, fact.from);
  if (fact.conflicts.some((period) => contains(period, at))) {
    return {
      outcome: "conflict",
      reason: "another value has the same rank and time; both hold until a later note settles it",
    };
  }
  const wasHeld = heldBefore(fact.object).some((old) => contains(old, at) && denies(fact, old));
  if (wasHeld) return { outcome: "corroborated", reason: "agrees with the value that already holds" };
  if (fact.from > now) return { outcome: "accepted", reason: `planned: holds from ${dayOf(fact.from)}` };
  const previous = fact.previous ?? fact.previousAtObject;
  if (previous) return { outcome: "accepted", reason: `replaces ${previous}` };
  return { outcome: "accepted", reason: span.alongside ? "holds alongside any other value" : "nothing contradicts it" };
}

function onDenial(span: Span, { now, heldBefore, after }: Change): Verdict {
  const targets = heldBefore(span.object).filter((fact) => denies(span, fact));
  const cut = targets.filter((fact) => (after.get(fact.id)?.to ?? fact.from) < fact.to);
  if (cut.length > 0) {
    const names = [...new Set(cut.map((fact) => fact.object.name))].join(", ");
    const reason =
      span.stance === "never"
        ? `takes back ${names}`
        : `ends ${names}${span.from > now ? ` on ${dayOf(span.from)}` : ""}`;
    return { outcome: cut.some((fact) => fact.to > now) ? "accepted" : "historical", reason };
  }
  const survivor = targets.find((fact) => fact.to === NEVER || fact.to > now);
  if (!survivor)
    return { outcome: "no_effect", reason: "nothing held that it could end; it is kept in case an older note arrives" };
  return RANKS[survivor.source].rank > span.rank
    ? { outcome: "observed", reason: `${RANKS[span.source].phrase} does not outrank ${RANKS[survivor.source].phrase}` }
    : { outcome: "historical", reason: `older than the value that holds now, ${survivor.object.name}` };
}

function sharesSlot(fact: HeldBelief, span: Span): boolean {
  if (!isAbout(fact, span.subject.key) || fact.topic !== span.topic) return false;
  return isSingleValued(span) ? fact.predicate === span.predicate : fact.object.key === span.object?.key;
}

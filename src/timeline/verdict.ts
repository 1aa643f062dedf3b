import { match } from "ts-pattern";
import { type Belief, type HeldBelief, isFact, type OutrankedBelief } from "./belief.js";
import { type Claim, RANKS } from "./claim.js";
import { contains, dayOf, type Instant, NEVER } from "./instant.js";
import { denies, isAbout, isSingleValued } from "./opposition.js";
import { type Span, spanOf } from "./span.js";
import type { Timeline } from "./timeline.js";

export const OUTCOMES = ["accepted", "corroborated", "historical", "observed", "conflict", "rejected"] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface Verdict {
  readonly outcome: Exclude<Outcome, "rejected">;
  readonly reason: string;
}

/** Says why a claim did or did not change what holds `now`, from the beliefs before it and the timeline with it. */
export function verdictOn(claim: Claim, before: readonly Belief[], after: Timeline, now: Instant): Verdict {
  const span = spanOf(claim);
  const challenger = after.beliefs.find(
    (belief): belief is OutrankedBelief => !isFact(belief) && belief.claimId === claim.id && belief.to > now,
  );
  if (challenger) return { outcome: "observed", reason: challenger.reason };
  return match(span.stance)
    .with("holds", () => onAssertion(span, before, after, now))
    .with("ended", "never", () => onDenial(span, before.filter(isFact), after.beliefs.filter(isFact), now))
    .exhaustive();
}

function onAssertion(span: Span, before: readonly Belief[], after: Timeline, now: Instant): Verdict {
  const facts = after.beliefs.filter(isFact);
  const supported = facts.filter((fact) => after.support.get(fact.id)?.includes(span.id));
  const fact = supported.find(({ to }) => to > now);
  if (!fact) {
    const holder = facts.find((other) => contains(other, now) && sharesSlot(other, span));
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
  const wasHeld = before.some(
    (old) => isFact(old) && contains(old, at) && old.predicate === fact.predicate && denies(fact, old),
  );
  if (wasHeld) return { outcome: "corroborated", reason: "agrees with the value that already holds" };
  if (fact.from > now) return { outcome: "accepted", reason: `planned: holds from ${dayOf(fact.from)}` };
  const previous = fact.previous ?? fact.previousAtObject;
  if (previous) return { outcome: "accepted", reason: `replaces ${previous}` };
  return { outcome: "accepted", reason: span.alongside ? "holds alongside any other value" : "nothing contradicts it" };
}

function onDenial(span: Span, before: readonly HeldBelief[], after: readonly HeldBelief[], now: Instant): Verdict {
  const targets = before.filter((fact) => denies(span, fact));
  const cut = targets.filter((fact) => !after.some((kept) => kept.id === fact.id && kept.to >= fact.to));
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
    return { outcome: "accepted", reason: "nothing held that it could end; it is kept in case an older note arrives" };
  return RANKS[survivor.source].rank > span.rank
    ? { outcome: "observed", reason: `${RANKS[span.source].phrase} does not outrank ${RANKS[survivor.source].phrase}` }
    : { outcome: "historical", reason: `older than the value that holds now, ${survivor.object.name}` };
}

function sharesSlot(fact: HeldBelief, span: Span): boolean {
  if (!isAbout(fact, span.subject.key) || fact.topic !== span.topic) return false;
  return isSingleValued(span) ? fact.predicate === span.predicate : fact.object.key === span.object?.key;
}

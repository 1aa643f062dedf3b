import { INFERENCE } from "./claim.js";
import { overlap } from "./instant.js";
import { areRivals, denies, sameValue } from "./opposition.js";
import type { Span } from "./span.js";
import { sweep } from "./sweep.js";

/** Rule 4: maps each inference that a higher rank already contradicted when it was made to the claim that did. */
export function refutations(spans: readonly Span[]): Map<Span, Span> {
  const refuted = new Map<Span, Span>();
  const guesses = spans.filter((span) => span.rank === INFERENCE && span.stance === "holds");
  if (guesses.length === 0) return refuted;

  const firm = spans.filter((span) => span.rank > INFERENCE);
  const segments = [...sweep(firm, new Map())];
  const denials = firm.filter((span) => span.stance !== "holds");
  let begun = 0;
  for (const guess of guesses.sort((a, b) => a.eventTime - b.eventTime)) {
    while ((segments[begun]?.from ?? Number.POSITIVE_INFINITY) <= guess.eventTime) begun++;
    const held = segments[begun - 1]?.holding ?? [];
    if (held.some((span) => sameValue(span, guess))) continue;
    const refuter = held.find((span) => areRivals(span, guess)) ?? denials.find((span) => hadDenied(span, guess, firm));
    if (refuter) refuted.set(guess, refuter);
  }
  return refuted;
}

function hadDenied(denial: Span, guess: Span, firm: readonly Span[]): boolean {
  if (!denies(denial, guess)) return false;
  if (denial.stance === "never") return denial.eventTime <= guess.eventTime && overlap(denial, guess);
  if (denial.from > guess.eventTime) return false;
  // "He quit" ended the job that he had, and says nothing against a guess about his next one.
  return (
    denial.object !== null ||
    firm.some((span) => span.stance === "holds" && sameValue(span, guess) && span.from <= denial.from)
  );
}

import { type Instant, overlap } from "./instant.js";
import { denies, ends, sameValue, stops } from "./opposition.js";
import type { Span } from "./span.js";

/** Rule 7: the later-stated claim that takes `span` back, if there is one. */
export function voiderOf(span: Span, spans: readonly Span[]): Span | undefined {
  if (span.stance !== "holds") return undefined;
  return spans.find((later) => later.eventTime > span.eventTime && later.rank >= span.rank && voids(later, span));
}

export function withoutVoided(spans: readonly Span[]): Span[] {
  const voiders = spans.filter((span) => span.stance !== "holds" || isPlanAt(span, span.eventTime));
  return spans.filter((span) => !voiderOf(span, voiders));
}

function voids(later: Span, span: Span): boolean {
  if (later.stance === "never") return denies(later, span) && overlap(later, span);
  if (!isPlanAt(span, later.eventTime)) return false;
  if (later.stance === "ended") return later.object !== null && denies(later, span) && later.from <= span.from;
  return isPlanAt(later, later.eventTime) && sameValue(later, span) && overlap(later, span);
}

function isPlanAt(span: Span, instant: Instant): boolean {
  return span.from > instant;
}

/** Rule 6: restating a value that stands alongside the others leaves it alongside, until it ends. */
export function inheritAlongside(spans: readonly Span[]): Span[] {
  const alongside = spans.filter((span) => span.alongside && span.stance === "holds");
  const standsAt = (span: Span, at: Instant): boolean =>
    span.from <= at &&
    at < span.to &&
    !spans.some((other) => other.from <= at && (ends(other, span) || sameValue(other, span)) && stops(other, span, at));

  return spans
    .toSorted((a, b) => a.through - b.through)
    .map((span) => {
      if (span.alongside || span.stance !== "holds") return span;
      if (!alongside.some((earlier) => sameValue(earlier, span) && standsAt(earlier, span.through))) return span;
      const heir = { ...span, alongside: true };
      alongside.push(heir);
      return heir;
    });
}

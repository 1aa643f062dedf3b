import { PREDICATES } from "../../predicates/index.js";
import type { Claim } from "./claim.js";
import { type Instant, NEVER } from "./instant.js";
import type { Span } from "./span.js";

type Statement = Pick<Claim, "subject" | "predicate" | "object" | "topic">;

export function sameValue(a: Statement, b: Statement): boolean {
  return (
    a.object?.key === b.object?.key &&
    a.subject.key === b.subject.key &&
    a.predicate === b.predicate &&
    a.topic === b.topic
  );
}

export function isSingleValued({ predicate, topic }: Pick<Claim, "predicate" | "topic">): boolean {
  const spec = PREDICATES[predicate];
  return spec.values !== "many" && !(spec.manyWithoutTopic && topic === null);
}

/** Rule 6: only its opposite is a rival to a value that stands alongside the others. */
export function canHaveRivals(span: Span): boolean {
  return !span.alongside || PREDICATES[span.predicate].opposite !== undefined;
}

/** Two values that cannot both hold. */
export function areRivals(a: Span, b: Span): boolean {
  if (a.stance !== "holds" || b.stance !== "holds") return false;
  if (PREDICATES[a.predicate].opposite === b.predicate) {
    return a.subject.key === b.subject.key && a.object?.key === b.object?.key;
  }
  if (a.predicate !== b.predicate || a.topic !== b.topic || a.alongside || b.alongside) return false;
  if (sameValue(a, b) || !isSingleValued(a)) return false;
  return isAbout(b, a.subject.key) || (PREDICATES[a.predicate].symmetric === true && isAbout(b, a.object?.key));
}

/** Whether an `ended` or a `never` speaks of this value. What it leaves out matches anything. */
export function denies(denial: Statement, value: Statement): boolean {
  if (denial.predicate !== value.predicate || (denial.topic !== null && denial.topic !== value.topic)) return false;
  if (denial.object === null) return isAbout(value, denial.subject.key);
  return denial.subject.key === value.subject.key && denial.object.key === value.object?.key;
}

export function ends(ending: Span, span: Span): boolean {
  return ending.stance === "ended" && span.stance === "holds" && denies(ending, span);
}

export function isAbout({ subject, predicate, object }: Statement, key: string | undefined): boolean {
  return subject.key === key || (PREDICATES[predicate].symmetric === true && object?.key === key);
}

/** Rule 2. */
export function isFresher(a: Span, b: Span, at: Instant): boolean {
  const lead =
    Math.min(a.through, at) - Math.min(b.through, at) ||
    a.eventTime - b.eventTime ||
    Number(endsNamedObject(a)) - Number(endsNamedObject(b));
  return lead > 0;
}

function endsNamedObject(span: Span): boolean {
  return span.stance === "ended" && span.object !== null;
}

/** Rule 3: whether `other` stops `span` from holding at an instant at which both have begun. */
export function stops(other: Span, span: Span, at: Instant): boolean {
  if (other.rank < span.rank) return false;
  if (other.stance === "holds" && sameValue(other, span)) {
    return other.to <= at && (isFresher(other, span, at) || (span.to === NEVER && span.through < other.to));
  }
  return (ends(other, span) || areRivals(other, span)) && isFresher(other, span, at);
}

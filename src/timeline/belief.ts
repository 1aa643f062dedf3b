import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { hashOf } from "../hash.js";
import { type ObjectKind, RANKS, type Source, type Stance, type Term } from "./claim.js";
import { type Instant, NEVER, type Period } from "./instant.js";
import type { Span } from "./span.js";

interface BeliefBase extends Period {
  readonly id: string;
  readonly subject: Term;
  readonly predicate: Predicate;
  readonly object: Term;
  readonly objectKind: ObjectKind;
  readonly topic: string | null;
  readonly claimId: string;
  readonly noteId: string;
  readonly episodeId: string;
  readonly source: Source;
  readonly confidence: number;
}

/** One value, and one period in which it held. */
export interface HeldBelief extends BeliefBase {
  readonly kind: "fact";
  /** The value that this one replaced, seen from its subject and, if it is symmetric, from its object. */
  readonly previous: string | null;
  readonly previousAtObject: string | null;
  /** The id of the fact that replaced it. */
  readonly supersededBy: string | null;
  /** When a rival of equal standing held too. */
  readonly conflicts: readonly Period[];
  /** How many notes state it, and the event time of the latest. */
  readonly notes: number;
  readonly statedAt: Instant;
}

/** One claim, and one period in which it would have counted but for a higher rank. */
export interface OutrankedBelief extends BeliefBase {
  readonly kind: "challenger";
  readonly stance: Stance;
  readonly reason: string;
}

export type Belief = HeldBelief | OutrankedBelief;

export const FACT_STATUSES = ["planned", "current", "superseded", "ended"] as const;
export type FactStatus = (typeof FACT_STATUSES)[number];

export function statusAt(fact: HeldBelief, at: Instant): FactStatus {
  if (at < fact.from) return "planned";
  if (at < fact.to) return "current";
  return fact.supersededBy ? "superseded" : "ended";
}

export function isFact(belief: Belief): belief is HeldBelief {
  return belief.kind === "fact";
}

/** The fields that a belief takes from the claim that is its source. */
export function sourcedFrom(span: Span): Omit<BeliefBase, "id" | keyof Period> {
  const { subject, predicate, object, objectKind, topic, id, noteId, episodeId, source, confidence } = span;
  if (!object) throw new TypeError(`Claim ${id} has no object to believe in.`);
  return { subject, predicate, object, objectKind, topic, claimId: id, noteId, episodeId, source, confidence };
}

export function factId(
  scope: string,
  subjectKey: string,
  predicate: Predicate,
  topic: string | null,
  objectKey: string | undefined,
  from: Instant,
): string {
  return hashOf(scope, subjectKey, predicate, topic, objectKey, from);
}

export function openFact(scope: string, span: Span, from: Instant): HeldBelief {
  return {
    ...sourcedFrom(span),
    kind: "fact",
    id: factId(scope, span.subject.key, span.predicate, span.topic, span.object?.key, from),
    from,
    to: NEVER,
    previous: null,
    previousAtObject: null,
    supersededBy: null,
    conflicts: [],
    notes: 1,
    statedAt: span.eventTime,
  };
}

/** Rounded at each step, so that adding one note to a stored figure equals starting again from all the notes. */
export function corroborate(confidence: number, further: number): number {
  return Math.round((1 - (1 - confidence) * (1 - further)) * 1e6) / 1e6;
}

export function outrankedReason(span: Span, by: Span): string {
  const ranks = `${RANKS[span.source].phrase} does not outrank ${RANKS[by.source].phrase}`;
  if (by.stance !== "holds")
    return `${ranks}, which says that this ${by.stance === "ended" ? "has ended" : "was never so"}`;
  const needsBothEnds = PREDICATES[by.predicate].symmetric || by.predicate !== span.predicate;
  return `${ranks}, which says ${needsBothEnds ? `${by.subject.name} ${by.predicate} ` : ""}${by.object?.name}`;
}

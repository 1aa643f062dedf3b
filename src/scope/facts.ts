import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { isArchived } from "../activation.js";
import { FactlineError } from "../errors.js";
import type { StoredBelief, StoredFact } from "../graph/index.js";
import {
  type FactStatus,
  hasOwnKey,
  type Instant,
  isoOf,
  NEVER,
  type ObjectKind,
  type OutrankedBelief,
  type Source,
  type Stance,
  statusAt,
} from "../timeline/index.js";

interface Edge {
  id: string;
  subject: string;
  /** There if the subject was given as `{ name, key }`. */
  subjectKey?: string;
  predicate: Predicate;
  object: string;
  /** There if the object was given as `{ name, key }`. */
  objectKey?: string;
  objectKind: ObjectKind;
  topic: string | null;
  validFrom: string;
  /** The first instant at which it no longer holds. Null while no end is known. */
  validTo: string | null;
  recordedAt: string;
  source: Source;
  confidence: number;
  noteId: string;
  claimId: string;
}

/** One value, and one period in which it held. */
export interface Fact extends Edge {
  /** Now, or at `knownAt`. */
  status: FactStatus;
  /** It has faded out of default recall. It is no less true for that. */
  archived: boolean;
  /** The value that it replaced. */
  previous: string | null;
}

/** A claim that would count but for a higher rank. */
export interface Challenger extends Edge {
  stance: Stance;
  reason: string;
}

/** A symmetric fact is turned so that `subjectKey`, if it is one of its ends, is its subject. */
export function factOf(fact: StoredFact, now: Instant, subjectKey?: string): Fact {
  const previous = isTurned(fact, subjectKey) ? fact.previousAtObject : fact.previous;
  return { ...edgeOf(fact, subjectKey), status: statusAt(fact, now), archived: isArchived(fact, now), previous };
}

export function challengerOf(challenger: StoredBelief & OutrankedBelief, subjectKey?: string): Challenger {
  return { ...edgeOf(challenger, subjectKey), stance: challenger.stance, reason: challenger.reason };
}

export function noSuchFact(scope: string, factId: string): FactlineError {
  const message = `The scope "${scope}" has no fact "${factId}". It may have been revised since; look it up again.`;
  return new FactlineError("not_found", message);
}

function edgeOf(belief: StoredBelief, subjectKey: string | undefined): Edge {
  const { id, predicate, objectKind, topic, source, confidence, noteId, claimId } = belief;
  const [subject, object] = isTurned(belief, subjectKey)
    ? [belief.object, belief.subject]
    : [belief.subject, belief.object];
  return {
    id,
    subject: subject.name,
    ...(hasOwnKey(subject) && { subjectKey: subject.key }),
    predicate,
    object: object.name,
    ...(hasOwnKey(object) && { objectKey: object.key }),
    objectKind,
    topic,
    validFrom: isoOf(belief.from),
    validTo: belief.to === NEVER ? null : isoOf(belief.to),
    recordedAt: isoOf(belief.recordedAt),
    source,
    confidence,
    noteId,
    claimId,
  };
}

function isTurned({ predicate, object }: StoredBelief, subjectKey: string | undefined): boolean {
  return PREDICATES[predicate].symmetric === true && object.key === subjectKey;
}

import type { Predicate } from "../../predicates/index.js";
import type { Usage } from "../activation.js";
import { hashOf } from "../hash.js";
import { type Belief, familyOf, type Instant, NEVER, type Source, type Stance, type Term } from "../timeline/index.js";
import type { Parameters } from "./connection.js";
import { CHALLENGER, typeOf } from "./cypher.js";
import { datetime, optionalDatetime } from "./values.js";

export interface Version {
  /** When this version of the belief was recorded. */
  readonly recordedAt: Instant;
  /** When it was first recorded that another fact had replaced it. */
  readonly supersededAt: Instant | null;
}

export type StoredBelief = Belief & Version & { readonly element: string; readonly usage: Usage | null };

export interface BeliefRow {
  element: string;
  kind: Belief["kind"];
  id: string;
  subject: Term;
  predicate: Predicate;
  object: Term;
  /** The object as the source claim wrote it. Its node keeps the first spelling that arrived. */
  spelling: string;
  toValue: boolean;
  topic?: string;
  validFrom: Instant;
  until: Instant;
  claimId: string;
  noteId: string;
  episodeId: string;
  source: Source;
  confidence: number;
  recordedAt: Instant;
  supersededAt?: Instant;
  supersededBy?: string;
  previous?: string;
  previousAtObject?: string;
  conflicts?: Instant[];
  notes?: number;
  statedAt?: Instant;
  usage: Usage | null;
  stance?: Stance;
  reason?: string;
}

/** Stands for one subject's beliefs in one family of predicates. Edges store it as `strand`. */
export function familyIdOf(scope: string, subjectKey: string, predicate: Predicate): string {
  return hashOf(scope, subjectKey, familyOf(predicate));
}

export function beliefOf(row: BeliefRow): StoredBelief {
  const { element, id, subject, predicate, object, claimId, noteId, episodeId, source, confidence, recordedAt } = row;
  const base = {
    ...{ element, id, subject, predicate, object, claimId, noteId, episodeId, source, confidence, recordedAt },
    objectKind: row.toValue ? "value" : "entity",
    topic: row.topic ?? null,
    from: row.validFrom,
    to: row.until,
    supersededAt: row.supersededAt ?? null,
    usage: row.usage,
  } as const;
  if (row.kind === "challenger")
    return { ...base, kind: "challenger", stance: row.stance ?? "holds", reason: row.reason ?? "" };
  const edges = row.conflicts ?? [];
  return {
    ...base,
    kind: "fact",
    previous: row.previous ?? null,
    previousAtObject: row.previousAtObject ?? null,
    supersededBy: row.supersededBy ?? null,
    notes: row.notes ?? 1,
    statedAt: row.statedAt ?? row.validFrom,
    conflicts: edges.flatMap((from, index) => (index % 2 === 0 ? [{ from, to: edges[index + 1] ?? NEVER }] : [])),
  };
}

/** Two versions of a belief are the same when their fingerprints are. */
export function fingerprintOf(belief: Belief): string {
  return JSON.stringify([contentOf(belief, Number), belief.objectKind]);
}

/** What an edge says of a belief. */
function contentOf(belief: Belief, timeOf: (instant: Instant) => unknown): Parameters {
  const { kind, id, predicate, topic, claimId, noteId, episodeId, source, confidence } = belief;
  const until = timeOf(belief.to);
  const times = { validFrom: timeOf(belief.from), validTo: belief.to === NEVER ? null : until, until };
  const base = { kind, id, predicate, topic, claimId, noteId, episodeId, source, confidence, ...times };
  if (belief.kind === "challenger") return { ...base, stance: belief.stance, reason: belief.reason };
  const { previous, previousAtObject, supersededBy, notes } = belief;
  const conflicts = belief.conflicts.flatMap(({ from, to }) => [timeOf(from), timeOf(to)]);
  const support = { notes, statedAt: timeOf(belief.statedAt) };
  return {
    ...base,
    ...support,
    previous,
    previousAtObject,
    supersededBy,
    conflicts: conflicts.length > 0 ? conflicts : null,
  };
}

export function edgeOf(scope: string, belief: Belief, version: Version): Parameters {
  const { subject, predicate, topic, object } = belief;
  return {
    type: belief.kind === "fact" ? typeOf(predicate) : CHALLENGER,
    subjectKey: subject.key,
    object,
    valueId: belief.objectKind === "value" ? hashOf(scope, subject.key, predicate, topic, object.key) : null,
    properties: {
      ...contentOf(belief, datetime),
      spelling: object.name,
      strand: familyIdOf(scope, subject.key, predicate),
      recordedAt: datetime(version.recordedAt),
      supersededAt: optionalDatetime(version.supersededAt),
    },
  };
}

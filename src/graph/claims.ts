import { ENTITY_KINDS, PREDICATES, type Predicate } from "../../predicates/index.js";
import { type Claim, familyOf, horizonOf, type Logged, type Term } from "../timeline/index.js";
import type { Parameters } from "./connection.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

/** A claim as the log keeps it: with its names as they were written. */
export interface LoggedClaim extends Claim, Logged {
  /** The sentence that said it. Null when there was no text. */
  readonly sentence: string | null;
  readonly method: string;
}

type Nullable = "topic" | "validFrom" | "validTo" | "precision" | "sentence" | "retractedAt";
export type ClaimRow = Omit<LoggedClaim, "subject" | "object" | Nullable> &
  Partial<Pick<LoggedClaim, Nullable>> & {
    subject: string;
    subjectKey: string;
    object?: string;
    objectKey?: string;
    scope: string;
    family: Predicate;
    horizon: number;
  };

export function claimOf({
  subject,
  subjectKey,
  object,
  objectKey,
  scope,
  family,
  horizon,
  ...row
}: ClaimRow): LoggedClaim {
  const absent = { topic: null, validFrom: null, validTo: null, precision: null, sentence: null, retractedAt: null };
  return {
    ...absent,
    ...row,
    subject: { key: subjectKey, name: subject },
    object: object === undefined || objectKey === undefined ? null : { key: objectKey, name: object },
  };
}

async function select(tx: ScopeTransaction, query: string, parameters: Parameters): Promise<LoggedClaim[]> {
  return (await tx.run<{ claim: ClaimRow }>(cypher(query), parameters)).map(({ claim }) => claimOf(claim));
}

/** The claims of these notes that have not been retracted. */
export function claimsOfNotes(tx: ScopeTransaction, noteIds: readonly string[]): Promise<LoggedClaim[]> {
  return select(tx, "note-claims", { noteIds });
}

/** Retracted claims too, as in the two functions below. */
export function claimsBySubject(
  tx: ScopeTransaction,
  keys: readonly string[],
  families: readonly Predicate[],
): Promise<LoggedClaim[]> {
  return select(tx, "claims-by-subject", { keys, families });
}

export function claimsByObject(
  tx: ScopeTransaction,
  keys: readonly string[],
  families: readonly Predicate[],
): Promise<LoggedClaim[]> {
  return select(tx, "claims-by-object", { keys, families });
}

export function claimsByTopic(tx: ScopeTransaction, topics: readonly string[]): Promise<LoggedClaim[]> {
  return select(tx, "claims-by-topic", { topics });
}

export async function addClaims(tx: ScopeTransaction, claims: readonly LoggedClaim[]): Promise<void> {
  if (claims.length > 0) tx.send(cypher("add-claims"), { claims: claims.map((claim) => rowOf(tx.scope, claim)) });
}

/** Links claims that the log already has to the episodes that now state them. */
export async function restateClaims(tx: ScopeTransaction, claims: readonly LoggedClaim[]): Promise<void> {
  if (claims.length > 0) tx.send(cypher("restate-claims"), { claims: claims.map((claim) => rowOf(tx.scope, claim)) });
}

export async function retractClaims(tx: ScopeTransaction, noteId: string, ids: readonly string[]): Promise<void> {
  if (ids.length > 0) tx.send(cypher("retract-claims"), { noteId, ids, recordedAt: datetime(tx.now) });
}

function rowOf(scope: string, claim: LoggedClaim): Parameters {
  const { subject, object, predicate } = claim;
  const mention = (term: Term, kind: string): Parameters => ({
    ...term,
    labels: ENTITY_KINDS.filter((label) => label === kind),
  });
  return {
    claim: {
      ...claim,
      scope,
      family: familyOf(predicate),
      subject: subject.name,
      subjectKey: subject.key,
      object: object?.name ?? null,
      objectKey: object?.key ?? null,
      eventTime: datetime(claim.eventTime),
      validFrom: optionalDatetime(claim.validFrom),
      validTo: optionalDatetime(claim.validTo),
      recordedAt: datetime(claim.recordedAt),
      retractedAt: optionalDatetime(claim.retractedAt),
      horizon: datetime(horizonOf(claim)),
    },
    mentions: [
      mention(subject, PREDICATES[predicate].from),
      ...(object && claim.objectKind === "entity" ? [mention(object, PREDICATES[predicate].to)] : []),
    ],
  };
}

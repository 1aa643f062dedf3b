import { ENTITY_KINDS, type EntityKind, PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy } from "../collections.js";
import {
  beginningOf,
  branchOf,
  type Claim,
  familyOf,
  horizonOf,
  type Logged,
  simpleRankOf,
} from "../timeline/index.js";
import type { Parameters } from "./connection.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction, WriteTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

/** What a reader took a name for. */
export type ReadAs = EntityKind | "Thing";

/** How a claim came by its names, and whether anyone said it. It is what automatic aliases and endings are derived from. */
export interface ClaimOrigin {
  /** There if the name was copied from a note. A name that the caller gave is never joined to another unasked. */
  readonly subjectReadAs?: ReadAs;
  readonly objectReadAs?: ReadAs;
  /** On the tie that "my sister" implies: the kin word. */
  readonly unnamedRelative?: string;
  /** On a derived claim: the ids of those that it follows from. */
  readonly follows?: readonly string[];
}

/** A claim as the log keeps it: with its names as they were written. */
export interface LoggedClaim extends Claim, Logged, ClaimOrigin {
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
    branch: string;
    simpleRank: number;
    beginsAt: number;
  };

export function claimOf({
  subject,
  subjectKey,
  object,
  objectKey,
  scope,
  family,
  horizon,
  branch,
  simpleRank,
  beginsAt,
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

export async function selectClaims(
  tx: ScopeTransaction,
  query: string,
  parameters: Parameters,
): Promise<LoggedClaim[]> {
  return (await tx.run<{ claim: ClaimRow }>(cypher(query), parameters)).map(({ claim }) => claimOf(claim));
}

/** The claims of these notes that have not been retracted. */
export function claimsOfNotes(tx: ScopeTransaction, noteIds: readonly string[]): Promise<LoggedClaim[]> {
  return selectClaims(tx, "note-claims", { noteIds });
}

/** Retracted claims too, as in the two functions below. */
export function claimsBySubject(
  tx: ScopeTransaction,
  keys: readonly string[],
  families: readonly Predicate[],
  exceptIds: readonly string[] = [],
): Promise<LoggedClaim[]> {
  return selectClaims(tx, "claims-by-subject", { keys, families, except: exceptIds });
}

export function claimsByObject(
  tx: ScopeTransaction,
  keys: readonly string[],
  families: readonly Predicate[],
): Promise<LoggedClaim[]> {
  return selectClaims(tx, "claims-by-object", { keys, families });
}

export function claimsByTopic(tx: ScopeTransaction, topics: readonly string[]): Promise<LoggedClaim[]> {
  return selectClaims(tx, "claims-by-topic", { topics });
}

export async function addClaims(tx: WriteTransaction, claims: readonly LoggedClaim[]): Promise<void> {
  if (claims.length > 0) tx.send(cypher("add-claims"), { tick: tx.takeTick(), episodes: byEpisode(tx.scope, claims) });
}

/** Links claims that the log already has to the episodes that now state them. */
export async function restateClaims(tx: WriteTransaction, claims: readonly LoggedClaim[]): Promise<void> {
  if (claims.length > 0) tx.send(cypher("restate-claims"), { episodes: byEpisode(tx.scope, claims) });
}

export async function retractClaims(tx: WriteTransaction, noteId: string, ids: readonly string[]): Promise<void> {
  if (ids.length > 0) tx.send(cypher("retract-claims"), { noteId, ids, recordedAt: datetime(tx.now) });
}

function byEpisode(scope: string, claims: readonly LoggedClaim[]): Parameters[] {
  return [...groupBy(claims, ({ episodeId }) => episodeId)].map(([id, own]) => ({
    id,
    claims: own.map((claim) => rowOf(scope, claim)),
    mentions: mentionsOf(own),
  }));
}

function rowOf(scope: string, claim: LoggedClaim): Parameters {
  const { subject, object, predicate } = claim;
  return {
    ...claim,
    scope,
    family: familyOf(predicate),
    subject: subject.name,
    subjectKey: subject.key,
    object: object?.name,
    objectKey: object?.key,
    eventTime: datetime(claim.eventTime),
    validFrom: optionalDatetime(claim.validFrom),
    validTo: optionalDatetime(claim.validTo),
    recordedAt: datetime(claim.recordedAt),
    retractedAt: optionalDatetime(claim.retractedAt),
    horizon: datetime(horizonOf(claim)),
    branch: branchOf(claim),
    simpleRank: simpleRankOf(claim),
    beginsAt: datetime(beginningOf(claim)),
  };
}

/** Each entity once, as it is first spelled, with the labels that its predicates give it. */
function mentionsOf(claims: readonly LoggedClaim[]): Parameters[] {
  const ends = claims.flatMap(({ subject, predicate, object, objectKind }) => [
    { term: subject, kind: PREDICATES[predicate].from },
    ...(object && objectKind === "entity" ? [{ term: object, kind: PREDICATES[predicate].to }] : []),
  ]);
  return [...groupBy(ends, ({ term }) => term.key).values()].map((same) => ({
    ...same[0].term,
    labels: ENTITY_KINDS.filter((label) => same.some(({ kind }) => kind === label)),
  }));
}

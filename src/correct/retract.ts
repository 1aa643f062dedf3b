import { endsOf, interactingClaims } from "../derive/replay.js";
import { FactlineError } from "../errors.js";
import { factOfEntity } from "../graph/browse.js";
import {
  claimsOfNotes,
  type LoggedClaim,
  retractEpisodes,
  type ScopeTransaction,
  type StoredFact,
  UNREAD,
  type WriteTransaction,
} from "../graph/index.js";
import { claimsById, factById, strikeClaims } from "../graph/log.js";
import { resolveEntity } from "../scope/context.js";
import { noSuchFact } from "../scope/facts.js";
import type { EntityRef } from "../scope/fields.js";
import { familyOf, isKnown, RANKS, type Source, timeline } from "../timeline/index.js";
import { commitClaims } from "../write/commit.js";
import { citedNote } from "../write/notes.js";
import { rewrite } from "./rewrite.js";

/** A fact, and what it rests on. */
export interface Grounds {
  readonly fact: StoredFact;
  /** All that bear on it, with their names resolved. */
  readonly claims: readonly LoggedClaim[];
  /** Those that state it, as they were written, its source first. */
  readonly support: readonly [LoggedClaim, ...LoggedClaim[]];
}

/** These three return the claims that they retracted. */
export async function retractNote(tx: WriteTransaction, cited: string, upTo?: Source): Promise<LoggedClaim[]> {
  const episodes = await citedNote(tx, cited);
  const { noteId } = episodes[0];
  const claims = await claimsOfNotes(tx, [noteId]);
  assertWithin(upTo, [...episodes, ...claims]);
  await retractEpisodes(tx, noteId);
  await commitClaims(tx, { noteId, method: UNREAD, statements: [] });
  return claims;
}

export async function retractClaim(tx: WriteTransaction, claimId: string, upTo?: Source): Promise<LoggedClaim[]> {
  const entries = await claimsById(tx, [claimId]);
  if (entries.length === 0) throw noSuchClaim(tx, claimId);
  return strike(tx, entries, upTo);
}

export async function retractFact(
  tx: WriteTransaction,
  factId: string,
  upTo?: Source,
  subject?: EntityRef,
): Promise<LoggedClaim[]> {
  return strike(tx, (await groundsOf(tx, await knownFact(tx, factId, subject))).support, upTo);
}

export async function knownFact(tx: ScopeTransaction, factId: string, subject?: EntityRef): Promise<StoredFact> {
  const fact = await (subject ? factOfEntity(tx, resolveEntity(tx, subject).key, factId) : factById(tx, factId));
  if (fact) return fact;
  throw noSuchFact(tx.scope, factId);
}

export async function groundsOf(tx: ScopeTransaction, fact: StoredFact): Promise<Grounds> {
  const { claims } = await interactingClaims(tx, familyOf(fact.predicate), endsOf(fact));
  const ids = timeline(tx.scope, claims).support.get(fact.id) ?? [];
  const [source, ...others] = (await claimsById(tx, ids))
    .filter((claim) => isKnown(claim))
    .sort((a, b) => Number(b.id === fact.claimId) - Number(a.id === fact.claimId));
  if (!source) throw noSuchFact(tx.scope, fact.id);
  return { fact, claims, support: [source, ...others] };
}

export function noSuchClaim({ scope }: ScopeTransaction, claimId: string): FactlineError {
  const message = `The scope "${scope}" has no claim "${claimId}". Receipts and facts give it as claimId; see \`factline trace\`.`;
  return new FactlineError("not_found", message);
}

async function strike(tx: WriteTransaction, entries: readonly LoggedClaim[], upTo?: Source): Promise<LoggedClaim[]> {
  const claims = entries.filter((claim) => isKnown(claim));
  assertWithin(upTo, claims);
  await strikeClaims(
    tx,
    claims.map(({ id }) => id),
  );
  await rewrite(tx, { removed: claims });
  return claims;
}

export function assertWithin(upTo: Source | undefined, entries: readonly { source: Source; noteId: string }[]): void {
  const higher = upTo && entries.find(({ source }) => RANKS[source].rank > RANKS[upTo].rank);
  if (!higher) return;
  const message = `The note "${higher.noteId}" ranks as ${RANKS[higher.source].phrase}, which this caller may not retract. Store a note that corrects it.`;
  throw new FactlineError("invalid_input", message);
}

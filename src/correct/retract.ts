import { unique } from "../collections.js";
import { derive } from "../derive/derive.js";
import type { Join } from "../derive/join.js";
import { endsOf, interactingClaims } from "../derive/replay.js";
import { nameSelf } from "../derive/self-name.js";
import { FactlineError } from "../errors.js";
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
import { familyOf, isKnown, RANKS, type Source, timeline } from "../timeline/index.js";
import { commitClaims } from "../write/commit.js";
import { citedNote } from "../write/notes.js";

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
  if (entries.length === 0) {
    const message = `The scope "${tx.scope}" has no claim "${claimId}". Receipts and facts give it as claimId; see \`factline trace\`.`;
    throw new FactlineError("not_found", message);
  }
  return strike(tx, entries, upTo);
}

export async function retractFact(tx: WriteTransaction, factId: string, upTo?: Source): Promise<LoggedClaim[]> {
  const fact = await knownFact(tx, factId);
  const { claims } = await interactingClaims(tx, familyOf(fact.predicate), endsOf(fact));
  return strike(tx, await claimsById(tx, timeline(tx.scope, claims).support.get(fact.id) ?? []), upTo);
}

export async function knownFact(tx: ScopeTransaction, factId: string): Promise<StoredFact> {
  const fact = await factById(tx, factId);
  if (fact) return fact;
  const message = `The scope "${tx.scope}" has no fact "${factId}". It may have been revised since; look it up again.`;
  throw new FactlineError("not_found", message);
}

async function strike(tx: WriteTransaction, entries: readonly LoggedClaim[], upTo?: Source): Promise<LoggedClaim[]> {
  const claims = entries.filter((claim) => isKnown(claim));
  assertWithin(upTo, claims);
  await strikeClaims(
    tx,
    claims.map(({ id }) => id),
  );
  const aliases: Join[] = [];
  for (const noteId of unique(claims.map((claim) => claim.noteId))) {
    if (tx.aliases.some((alias) => alias.noteId === noteId))
      aliases.push(...(await nameSelf(tx, noteId, await claimsOfNotes(tx, [noteId]))));
  }
  await derive(tx, { removed: claims, aliases });
  return claims;
}

function assertWithin(upTo: Source | undefined, entries: readonly { source: Source; noteId: string }[]): void {
  const higher = upTo && entries.find(({ source }) => RANKS[source].rank > RANKS[upTo].rank);
  if (!higher) return;
  const message = `The note "${higher.noteId}" ranks as ${RANKS[higher.source].phrase}, which this caller may not retract. Store a note that corrects it.`;
  throw new FactlineError("invalid_input", message);
}

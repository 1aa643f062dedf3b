import { groupBy, unique } from "../collections.js";
import { FactlineError } from "../errors.js";
import {
  addEpisodes,
  claimsOfNotes,
  DERIVED,
  type Episode,
  episodesOfNotes,
  type LoggedClaim,
  retractClaims,
  retractEpisodes,
  type WriteTransaction,
} from "../graph/index.js";
import { claimsById, type LogEntry, logOfNotes } from "../graph/log.js";
import { isKnown, type Source } from "../timeline/index.js";
import { citedNote, episodeIdOf } from "../write/notes.js";
import { assertWithin, noSuchClaim } from "./retract.js";
import { rewrite } from "./rewrite.js";

/** What was retracted comes back as a new entry of the log, so a `knownAt` in between still shows it as retracted. */
export async function reinstateNote(
  tx: WriteTransaction,
  cited: string,
  upTo?: Source,
): Promise<{ episodes: Episode[]; claims: LoggedClaim[] }> {
  const old = await citedNote(tx, cited);
  const { noteId, retractedAt } = old[0];
  if (retractedAt === null) throw new FactlineError("invalid_input", `The note "${noteId}" is not retracted.`);
  const log = await logOfNotes(tx, [noteId]);
  const said = log.filter((claim) => claim.retractedAt === retractedAt && claim.method !== DERIVED);
  assertWithin(upTo, [...old, ...said]);
  const episodes = old.map((episode) => ({
    ...episode,
    id: episodeIdOf(tx.scope, noteId, tx.now, episode.part),
    recordedAt: tx.now,
    retractedAt: null,
  }));
  await addEpisodes(tx, episodes);
  const claims = said.map((claim) => anew(tx, claim, episodes));
  await rewrite(tx, { added: claims });
  return { episodes, claims };
}

/** Also retracts the note `inPlaceOf`. Returns the claims of both kinds. */
export async function reinstateClaims(
  tx: WriteTransaction,
  { claimIds, inPlaceOf, upTo }: { claimIds: readonly string[]; inPlaceOf?: string; upTo?: Source },
): Promise<LoggedClaim[]> {
  const entries = groupBy(await claimsById(tx, claimIds), ({ id }) => id);
  const struck = unique(claimIds).map((id) => {
    const versions = entries.get(id);
    if (!versions) throw noSuchClaim(tx, id);
    const latest = versions.reduce((a, b) => (b.recordedAt > a.recordedAt ? b : a));
    if (latest.struck && !isKnown(latest)) return latest;
    throw new FactlineError("invalid_input", `The claim "${id}" was not retracted by itself, or is back already.`);
  });
  const notes = groupBy(await episodesOfNotes(tx, unique(struck.map(({ noteId }) => noteId))), ({ noteId }) => noteId);
  const added = struck.map((claim) => {
    const episodes = notes.get(claim.noteId);
    if (episodes) return anew(tx, claim, episodes);
    throw new FactlineError("invalid_input", `The note "${claim.noteId}" is retracted. Reinstate it first.`);
  });

  const replaced = inPlaceOf === undefined ? [] : await citedNote(tx, inPlaceOf);
  const noteIds = unique(replaced.map(({ noteId }) => noteId));
  if (noteIds.some((noteId) => notes.has(noteId)))
    throw new FactlineError("invalid_input", "inPlaceOf: is the note of a claim that is to be reinstated.");
  const removed = await claimsOfNotes(tx, noteIds);
  assertWithin(upTo, [...added, ...replaced, ...removed]);
  for (const noteId of noteIds) {
    await retractEpisodes(tx, noteId);
    await retractClaims(
      tx,
      noteId,
      removed.map(({ id }) => id),
    );
  }
  await rewrite(tx, { added, removed });
  return [...added, ...removed];
}

function anew(tx: WriteTransaction, { struck, ...claim }: LogEntry, episodes: readonly Episode[]): LoggedClaim {
  const episode = episodes.find(({ text }) => claim.sentence !== null && text?.includes(claim.sentence)) ?? episodes[0];
  return { ...claim, episodeId: episode?.id ?? claim.episodeId, recordedAt: tx.now, retractedAt: null };
}

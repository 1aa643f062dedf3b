import { groupBy, unique } from "../collections.js";
import { compareWithLog } from "../derive/compare.js";
import { derive } from "../derive/derive.js";
import { everJoined } from "../derive/groups.js";
import { partsReachedBy } from "../derive/parts.js";
import {
  blankEpisodes,
  blankSentences,
  confirmations,
  deleteAliases,
  deleteClaims,
  deleteNotes,
  emptyNotes,
  markErasure,
  resetEntities,
  setSettings,
} from "../graph/erasure.js";
import {
  claimsByObject,
  claimsBySubject,
  claimsByTopic,
  derivedClaims,
  type LoggedClaim,
  type ScopeTransaction,
  SUPPLIED,
  type WriteTransaction,
} from "../graph/index.js";
import { logOfNotes } from "../graph/log.js";
import { mend } from "../graph/versions.js";
import type { EntityRef } from "../scope/fields.js";
import { type Alias, entitiesOf, FAMILIES, familyOf } from "../timeline/index.js";
import { citedNote } from "../write/notes.js";
import { planErasure } from "./erasure-plan.js";

export interface Erasure {
  /** The ids of the notes that are gone. */
  notes: string[];
  /** The ids of the notes that lost the text that named the entity, and keep their claims about others. */
  redacted: string[];
  claims: number;
  /** Other entities that have the erased one's name, or have it in theirs. They are left alone. */
  namesakes: string[];
  /** The ids of the notes that may be about it or about someone else. They are left alone: erase those that are its. */
  undecided: string[];
}

export async function eraseNote(tx: WriteTransaction, cited: string): Promise<Erasure> {
  const [{ noteId }] = await citedNote(tx, cited);
  const notes = [noteId];
  const claims = await logOfNotes(tx, notes);
  const confirming = groupBy(await confirmations(tx), ({ claimId }) => claimId);
  // The list grows as it is walked, since a confirmation may itself have been confirmed.
  for (const { id } of claims) {
    const more = (confirming.get(id) ?? []).map((note) => note.noteId).filter((other) => !notes.includes(other));
    notes.push(...more);
    if (more.length > 0) claims.push(...(await logOfNotes(tx, more)));
  }
  const aliases = tx.aliases.filter((alias) => alias.noteId !== null && notes.includes(alias.noteId));
  await eraseFromLog(tx, claims, aliases, () => deleteNotes(tx, notes));
  return { notes, redacted: [], claims: claims.length, namesakes: [], undecided: [] };
}

export async function eraseEntity(tx: WriteTransaction, entity: EntityRef): Promise<Erasure> {
  const { claims, sentences, episodes, notes, aliases, settings, namesakes, undecided } = await planErasure(tx, entity);
  const touched = unique(episodes.map(({ noteId }) => noteId));
  const gone = new Set(notes);
  await eraseFromLog(tx, claims, aliases, async () => {
    await deleteClaims(tx, unique(claims.map(({ id }) => id)));
    await blankSentences(tx, sentences);
    await blankEpisodes(tx, episodes, SUPPLIED);
    for (const noteId of await emptyNotes(tx, touched)) gone.add(noteId);
    await deleteNotes(tx, [...gone]);
    await setSettings(tx, settings);
  });
  const redacted = touched.filter((noteId) => !gone.has(noteId));
  const left = undecided.filter((noteId) => !gone.has(noteId)).sort();
  return { notes: [...gone].sort(), redacted: redacted.sort(), claims: claims.length, namesakes, undecided: left };
}

/** `remove` deletes `claims`. All that they or `aliases` had a part in then becomes what it would be without them. */
async function eraseFromLog(
  tx: WriteTransaction,
  stated: readonly LoggedClaim[],
  given: readonly Alias[],
  remove: () => Promise<void>,
): Promise<void> {
  const endings = await endingsFrom(tx, stated);
  const claims = [...stated, ...endings];
  const aliases = unique([...given, ...(await guessesFrom(tx, claims))]);
  const joined = everJoined(tx.aliases);
  const spell = (keys: readonly string[]): string[] => unique(keys.flatMap((key) => joined.spellings(key)));
  const joinedBy = (kind: Alias["kind"]): string[] =>
    aliases.filter((alias) => alias.kind === kind).flatMap(({ to }) => joined.spellings(to.key, kind));
  const [renamed, topics] = [joinedBy("entity"), joinedBy("topic")];
  const changed = [
    ...claims,
    ...(renamed.length > 0 ? await claimsBySubject(tx, renamed, FAMILIES) : []),
    ...(renamed.length > 0 ? await claimsByObject(tx, renamed, FAMILIES) : []),
    ...(topics.length > 0 ? await claimsByTopic(tx, topics) : []),
  ];
  const parts = await partsReachedBy(tx, changed);

  markErasure(tx);
  await remove();
  await deleteClaims(
    tx,
    endings.map(({ id }) => id),
  );
  await deleteAliases(
    tx,
    aliases.map(({ id }) => id),
  );
  for (const part of parts) await mend(tx, await compareWithLog(tx, part));
  await derive(tx, { removed: claims, aliases });
  const named = claims.flatMap(({ subject, object }) => (object ? [subject.key, object.key] : [subject.key]));
  await resetEntities(tx, spell([...named, ...renamed]));
}

/** The derived endings in other notes that repeat a value of these claims. */
async function endingsFrom(tx: ScopeTransaction, claims: readonly LoggedClaim[]): Promise<LoggedClaim[]> {
  const [ids, joined] = [new Set(claims.map(({ id }) => id)), everJoined(tx.aliases)];
  const keys = unique(claims.flatMap(({ subject }) => joined.spellings(subject.key)));
  const families = unique(claims.map(({ predicate }) => familyOf(predicate)));
  return (await derivedClaims(tx, { keys, families }, [...ids])).filter(({ id }) => !ids.has(id));
}

/** The automatic aliases, past ones too, that have a name or a topic that only these claims use. */
async function guessesFrom(tx: ScopeTransaction, claims: readonly LoggedClaim[]): Promise<Alias[]> {
  const wordsOf = (claim: LoggedClaim): string[] => [...entitiesOf(claim).map(({ key }) => key), claim.topic ?? ""];
  const [ids, words] = [new Set(claims.map(({ id }) => id)), new Set(claims.flatMap(wordsOf))];
  const endsOfGuess = ({ kind, from, to }: Alias): string[] =>
    (kind === "topic" ? [from.key] : [from.key, to.key]).filter((key) => words.has(key));
  const guesses = tx.aliases.filter((alias) => alias.automatic && endsOfGuess(alias).length > 0);
  if (guesses.length === 0) return [];
  const keys = unique(guesses.flatMap(endsOfGuess));
  const users = await Promise.all([
    claimsBySubject(tx, keys, FAMILIES),
    claimsByObject(tx, keys, FAMILIES),
    claimsByTopic(tx, keys),
  ]);
  const kept = new Set(users.flat().flatMap((claim) => (ids.has(claim.id) ? [] : wordsOf(claim))));
  return guesses.filter((alias) => endsOfGuess(alias).some((key) => !kept.has(key)));
}

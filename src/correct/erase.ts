import { unique } from "../collections.js";
import { compareWithLog, logAround, pagesOf } from "../derive/compare.js";
import { everJoined } from "../derive/groups.js";
import { endsOf } from "../derive/replay.js";
import {
  blankEpisodes,
  blankSentences,
  deleteAliases,
  deleteClaims,
  deleteNotes,
  emptyNotes,
  resetEntities,
  setSettings,
} from "../graph/erasure.js";
import { claimsByObject, claimsByTopic, type LoggedClaim, type ScopeTransaction, SUPPLIED } from "../graph/index.js";
import { logOfNotes } from "../graph/log.js";
import { mend } from "../graph/versions.js";
import type { EntityRef } from "../scope/fields.js";
import { type Alias, FAMILIES, familyOf } from "../timeline/index.js";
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
}

export async function eraseNote(tx: ScopeTransaction, cited: string): Promise<Erasure> {
  const [{ noteId }] = await citedNote(tx, cited);
  const claims = await logOfNotes(tx, [noteId]);
  const aliases = tx.aliases.filter((alias) => alias.noteId === noteId);
  await eraseFromLog(tx, claims, aliases, () => deleteNotes(tx, [noteId]));
  return { notes: [noteId], redacted: [], claims: claims.length, namesakes: [] };
}

export async function eraseEntity(tx: ScopeTransaction, entity: EntityRef): Promise<Erasure> {
  const { claims, sentences, episodes, notes, aliases, settings, namesakes } = await planErasure(tx, entity);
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
  return { notes: [...gone].sort(), redacted: redacted.sort(), claims: claims.length, namesakes };
}

/** `remove` deletes `claims`. All that they or `aliases` had a part in then becomes what it would be without them. */
async function eraseFromLog(
  tx: ScopeTransaction,
  claims: readonly LoggedClaim[],
  aliases: readonly Alias[],
  remove: () => Promise<void>,
): Promise<void> {
  const joined = everJoined(tx.aliases);
  const spell = (keys: readonly string[]): string[] => unique(keys.flatMap((key) => joined.spellings(key)));
  const joinedBy = (kind: Alias["kind"]): string[] =>
    aliases.filter((alias) => alias.kind === kind).flatMap(({ to }) => joined.spellings(to.key, kind));
  const [renamed, topics] = [joinedBy("entity"), joinedBy("topic")];
  const changed = [
    ...claims,
    ...(renamed.length > 0 ? await claimsByObject(tx, renamed, FAMILIES) : []),
    ...(topics.length > 0 ? await claimsByTopic(tx, topics) : []),
  ];
  const families = aliases.length > 0 ? FAMILIES : unique(claims.map(({ predicate }) => familyOf(predicate)));
  const nearest = spell([...renamed, ...changed.flatMap(endsOf)]);
  const subjects = spell([...nearest, ...(await logAround(tx, nearest, families)).flatMap(endsOf)]);

  await remove();
  await deleteAliases(
    tx,
    aliases.map(({ id }) => id),
  );
  for (const keys of pagesOf(subjects)) await mend(tx, await compareWithLog(tx, keys, families));
  const named = claims.flatMap(({ subject, object }) => (object ? [subject.key, object.key] : [subject.key]));
  await resetEntities(tx, spell([...named, ...renamed]));
}

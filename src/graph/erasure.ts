import { ENTITY_KINDS, type Predicate } from "../../predicates/index.js";
import { unique } from "../collections.js";
import { type Instant, isKnown, type Term } from "../timeline/index.js";
import { type ClaimRow, claimOf, type LoggedClaim } from "./claims.js";
import { cypher } from "./cypher.js";
import type { Episode } from "./episodes.js";
import { rowOfSettings, type ScopeSettings, type ScopeTransaction, type WriteTransaction } from "./scope.js";
import { LABELS } from "./versions.js";

/** The three searches below walk the scope, and find `words` anywhere in a text. The caller sifts what they return. */
export function entitiesWithWord(tx: ScopeTransaction, words: readonly string[]): Promise<Term[]> {
  return tx.run(cypher("entities-with-word"), { words });
}

/** Also those that have one of `keys` at an end. */
export async function claimsWithWord(
  tx: ScopeTransaction,
  words: readonly string[],
  keys: readonly string[],
): Promise<LoggedClaim[]> {
  const rows = await tx.run<{ claim: ClaimRow }>(cypher("claims-with-word"), { words, keys });
  return rows.map(({ claim }) => claimOf(claim));
}

/** Also those of `noteIds`. Each comes with those of `keys` that it mentions. */
export function episodesWithWord(
  tx: ScopeTransaction,
  filter: { words: readonly string[]; noteIds: readonly string[]; keys: readonly string[] },
): Promise<{ episode: Episode; mentions: string[] }[]> {
  return tx.run(cypher("episodes-with-word"), filter);
}

/** The notes that `confirm` made, each with the claim that it repeats. */
export function confirmations(tx: ScopeTransaction): Promise<{ noteId: string; claimId: string }[]> {
  return tx.run(cypher("confirmations"));
}

/** Makes a reading that is under way start again, since it may have taken a name from what is now gone. */
export function markErasure(tx: WriteTransaction): void {
  tx.send(cypher("mark-erasure"));
}

export async function deleteNotes(tx: WriteTransaction, noteIds: readonly string[]): Promise<void> {
  if (noteIds.length > 0) await tx.write(cypher("delete-notes"), { noteIds });
}

export async function deleteClaims(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  if (ids.length > 0) await tx.write(cypher("delete-claims"), { ids });
}

export async function deleteAliases(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  if (ids.length > 0) await tx.write(cypher("delete-aliases"), { ids });
  tx.replaceAliases(tx.aliases.filter(({ id }) => !ids.includes(id)));
}

export interface Blanking {
  readonly id: string;
  readonly kept: Pick<Episode, "speaker" | "origin" | "conversation" | "replacesNotes">;
}

/** Takes the text and the vector from episodes, and gives their notes `method`. */
export async function blankEpisodes(
  tx: WriteTransaction,
  episodes: readonly Blanking[],
  method: string,
): Promise<void> {
  await tx.write(cypher("blank-episodes"), { episodes, method });
}

export async function blankSentences(tx: WriteTransaction, ids: readonly string[]): Promise<void> {
  await tx.write(cypher("blank-sentences"), { ids });
}

/** Those of the notes that have neither text nor claims. */
export async function emptyNotes(tx: ScopeTransaction, noteIds: readonly string[]): Promise<string[]> {
  return (await tx.run<{ noteId: string }>(cypher("empty-notes"), { noteIds })).map(({ noteId }) => noteId);
}

export async function setSettings(tx: WriteTransaction, settings: ScopeSettings): Promise<void> {
  await tx.write(cypher("set-settings"), rowOfSettings(settings));
}

interface Origin {
  key: string;
  first: { name: string; recordedAt: Instant } | null;
  roles: { predicate: Predicate; end: "subject" | "object" }[];
}

/** Gives these entities the name and labels that what is left of the log gives them, or deletes them if it gives none. */
export async function resetEntities(tx: WriteTransaction, keys: readonly string[]): Promise<void> {
  const aliases = tx.aliases.filter(({ kind }) => kind === "entity");
  const rows = await tx.run<Origin>(cypher("entity-origins"), {
    keys: unique([...keys, ...aliases.map(({ from }) => from.key)]),
  });
  const origins = new Map(rows.map((row) => [row.key, row]));
  const entities = keys.map((key) => {
    const into = aliases.filter(({ to }) => to.key === key);
    const [first] = [origins.get(key)?.first ?? [], into.map(({ to, recordedAt }) => ({ name: to.name, recordedAt }))]
      .flat()
      .sort((a, b) => a.recordedAt - b.recordedAt);
    const joined = into.filter((alias) => isKnown(alias)).map(({ from }) => from.key);
    const roles = [key, ...joined].flatMap((own) => origins.get(own)?.roles ?? []);
    return { key, name: first?.name ?? null, labels: roles.flatMap(({ predicate, end }) => LABELS[predicate][end]) };
  });
  await tx.write(cypher("reset-entities"), { entities, kinds: ENTITY_KINDS });
}

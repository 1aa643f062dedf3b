import { hashOf } from "../hash.js";
import type { Instant, Logged, Source, Term } from "../timeline/index.js";
import type { Parameters } from "./connection.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction, WriteTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

/** The `method` of claims that the caller gave, of notes that were stored unread, and of claims that follow from others. */
export const SUPPLIED = "supplied";
export const UNREAD = "none";
export const DERIVED = "derived";

export type EpisodeState = "pending" | "read" | "failed";

/** A stored note, or one part of a long one. */
export interface Episode extends Logged {
  readonly id: string;
  readonly scope: string;
  readonly noteId: string;
  readonly part: number;
  /** Null for the note that stands behind an `assert`. */
  readonly text: string | null;
  /** Of the whole note: tells a repeat from an edit. */
  readonly digest: string;
  readonly eventTime: Instant;
  readonly utcOffset: number;
  readonly source: Source;
  readonly origin: string | null;
  readonly speaker: string | null;
  readonly conversation: string | null;
  readonly state: EpisodeState;
  /** Who made its claims: the caller, or a reader by name. Null until it is read. */
  readonly method: string | null;
  readonly error: string | null;
  /** Who the caller said that its names are. */
  readonly entities: readonly Term[];
  /** Null unless a reader has read it into slots. */
  readonly bearsOn: readonly Bearing[] | null;
}

/** A sentence that speaks of a slot, and gave no claim there. */
export interface Bearing {
  readonly sentence: string;
  readonly slot: string;
}

/** A property cannot hold a list of maps. */
function rowOfBearings(bearsOn: Episode["bearsOn"]): Parameters {
  return {
    bearingSentences: bearsOn?.map(({ sentence }) => sentence) ?? null,
    hasBearings: bearsOn?.length ? true : null,
    bearingSlots: bearsOn?.map(({ slot }) => slot) ?? null,
  };
}

/** One word for a scope in the full-text index, so that a search ranks within the scope. */
export function scopeToken(scope: string): string {
  return `${hashOf(scope)}0`;
}

/** The episodes of these notes as they stand now, in order. */
export async function episodesOfNotes(tx: ScopeTransaction, noteIds: readonly string[]): Promise<Episode[]> {
  return (await tx.run<{ episode: Episode }>(cypher("note-episodes"), { noteIds })).map(({ episode }) => episode);
}

export async function episodesById(tx: ScopeTransaction, ids: readonly string[]): Promise<Episode[]> {
  return (await tx.run<{ episode: Episode }>(cypher("episodes-by-id"), { ids })).map(({ episode }) => episode);
}

export async function addEpisodes(tx: WriteTransaction, episodes: readonly Episode[]): Promise<void> {
  tx.send(cypher("add-episodes"), {
    episodes: episodes.map(({ entities, bearsOn, ...episode }) => ({
      ...episode,
      ...rowOfBearings(bearsOn),
      entityNames: entities.length > 0 ? entities.map(({ name }) => name) : null,
      entityKeys: entities.length > 0 ? entities.map(({ key }) => key) : null,
      eventTime: datetime(episode.eventTime),
      recordedAt: datetime(episode.recordedAt),
      retractedAt: optionalDatetime(episode.retractedAt),
      scopeToken: episode.text === null ? null : scopeToken(tx.scope),
      awaitsEmbedding: episode.text === null ? null : true,
      queuedAt: episode.state !== "read" && episode.part === 0 && !episode.retractedAt ? datetime(Date.now()) : null,
    })),
  });
}

export async function retractEpisodes(tx: WriteTransaction, noteId: string): Promise<void> {
  tx.send(cypher("retract-episodes"), { noteId, recordedAt: datetime(tx.now) });
}

/** Also gives up the note's lease, and puts it in the queue or takes it out. */
export async function setNoteState(
  tx: WriteTransaction,
  noteId: string,
  outcome: Pick<Episode, "state" | "method" | "error">,
  /** For each of its episodes, in order. */
  bearsOn: readonly (readonly Bearing[])[] = [],
): Promise<void> {
  tx.send(cypher("set-note-state"), { noteId, ...outcome, parts: bearsOn.map(rowOfBearings) });
}

/** The text of the last turns of the episode's conversation, oldest first. */
interface Turn {
  readonly text: string;
  readonly speaker: string | null;
}

export async function previousTurns(tx: ScopeTransaction, episode: Episode, limit: number): Promise<Turn[]> {
  const { conversation, noteId, eventTime, recordedAt } = episode;
  if (conversation === null) return [];
  const parameters = { conversation, noteId, eventTime: datetime(eventTime), recordedAt: datetime(recordedAt), limit };
  return (await tx.run<Turn>(cypher("previous-turns"), parameters)).reverse();
}

/** The ids of the notes that a model has read, oldest first, less those that `except` has read into slots. */
export async function readNoteIds(tx: ScopeTransaction, except: string | null): Promise<string[]> {
  return (await tx.run<{ noteId: string }>(cypher("read-notes"), { except, notRead: [SUPPLIED, UNREAD] })).map(
    ({ noteId }) => noteId,
  );
}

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

/** The right to read a note, for a time. */
export interface Lease {
  readonly owner: string;
  readonly milliseconds: number;
}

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
  /** The caller's own, in JSON. */
  readonly metadata: string | null;
  /** The ids of the notes, and of the source claims of the facts, that the caller said it takes the place of. */
  readonly replacesNotes: readonly string[] | null;
  readonly replacesClaims: readonly string[] | null;
  /** On a confirmation: the id of the claim that it repeats. */
  readonly confirms: string | null;
}

/** A turn of a conversation, as the reader of the next one sees it. */
export interface Turn {
  readonly text: string;
  readonly speaker: string | null;
}

/** A sentence that speaks of a slot, and gave no claim there. */
export interface Bearing {
  readonly sentence: string;
  readonly slot: string;
}

/** A property cannot hold a list of maps. */
export function rowOfBearings(bearsOn: Episode["bearsOn"]): Parameters {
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
  tx.send(cypher("add-episodes"), additionOf(tx, episodes, { turn: null, limit: 0, lease: null }));
}

/** Adds one note with a lease on it, and returns the last `limit` turns before it, oldest first. */
export async function addLeasedNote(
  tx: WriteTransaction,
  episodes: readonly [Episode, ...Episode[]],
  lease: Lease,
  limit: number,
): Promise<Turn[]> {
  const parameters = additionOf(tx, episodes, { turn: turnOf(episodes[0]), limit, lease });
  const [row] = await tx.write<{ turns: Turn[] }>(cypher("add-episodes"), parameters);
  return row?.turns.reverse() ?? [];
}

function additionOf(
  tx: WriteTransaction,
  episodes: readonly Episode[],
  { limit, ...given }: { turn: Parameters | null; limit: number; lease: Lease | null },
): Parameters {
  const rows = episodes.map(({ entities, bearsOn, ...episode }) => ({
    ...episode,
    ...rowOfBearings(bearsOn),
    entityNames: entities.length > 0 ? entities.map(({ name }) => name) : null,
    entityKeys: entities.length > 0 ? entities.map(({ key }) => key) : null,
    tags: episode.metadata === null ? null : tagsOf(JSON.parse(episode.metadata)).flat(),
    eventTime: datetime(episode.eventTime),
    recordedAt: datetime(episode.recordedAt),
    retractedAt: optionalDatetime(episode.retractedAt),
    scopeToken: episode.text === null ? null : scopeToken(tx.scope),
    awaitsEmbedding: episode.text === null ? null : true,
  }));
  return { tick: tx.takeTick(), episodes: rows, given, limit };
}

/** For each key of some metadata or of a filter on it, one word for each plain value that it has. */
export function tagsOf(metadata: Readonly<Record<string, unknown>>): string[][] {
  return Object.entries(metadata).map(([key, given]) =>
    [given].flat().flatMap((value) => (typeof value === "object" && value !== null ? [] : hashOf(key, value))),
  );
}

export async function retractEpisodes(tx: WriteTransaction, noteId: string): Promise<void> {
  tx.send(cypher("retract-episodes"), { noteId, recordedAt: datetime(tx.now) });
}

/** The last turns before an episode in its conversation, oldest first. */
export async function previousTurns(tx: ScopeTransaction, episode: Episode, limit: number): Promise<Turn[]> {
  if (episode.conversation === null) return [];
  return (await tx.run<Turn>(cypher("previous-turns"), { turn: turnOf(episode), limit })).reverse();
}

function turnOf({ conversation, noteId, eventTime, recordedAt }: Episode): Parameters {
  return { conversation, noteId, eventTime: datetime(eventTime), recordedAt: datetime(recordedAt) };
}

/** The ids of the notes that a model has read, oldest first, less those that `except` has read into slots. */
export async function readNoteIds(tx: ScopeTransaction, except: string | null): Promise<string[]> {
  return (await tx.run<{ noteId: string }>(cypher("read-notes"), { except, notRead: [SUPPLIED, UNREAD] })).map(
    ({ noteId }) => noteId,
  );
}

import { isAssistant } from "../english/self.js";
import { episodeTexts } from "../english/sentences.js";
import { FactlineError } from "../errors.js";
import {
  addEpisodes,
  type Episode,
  episodesOfNotes,
  retractEpisodes,
  type ScopeTransaction,
  type WriteTransaction,
} from "../graph/index.js";
import { latestVersion, noteIdsFrom } from "../graph/log.js";
import { hashOf } from "../hash.js";
import type { Moment } from "../scope/fields.js";
import type { Instant, Source, Term } from "../timeline/index.js";

export interface Draft {
  readonly noteId: string;
  /** The id has just been made up, so only an earlier try at this same write can have used it. */
  readonly isIdNew?: boolean;
  readonly text: string | null;
  /** Beside the text, what tells a repeat from an edit. */
  readonly supplied?: unknown;
  /** Who made its claims. Null if it has yet to be read. */
  readonly method: string | null;
  readonly said?: Moment;
  /** The date that the text gives itself, if it does, seen from the time at which it was handed in. */
  readonly ownDate?: (time: { eventTime: Instant; utcOffset: number }) => Instant | undefined;
  readonly source?: Source;
  readonly origin?: string;
  readonly speaker?: string;
  readonly conversation?: string;
  readonly entities?: readonly Term[];
}

/** A note as it is stored: one episode, or several for a long one. */
export type Note = readonly [Episode, ...Episode[]];

export async function storedNote(tx: ScopeTransaction, noteId: string): Promise<Note | undefined> {
  const [first, ...rest] = await episodesOfNotes(tx, [noteId]);
  return first && [first, ...rest];
}

/** The latest version of a note, even if it is retracted. A UUID may be cut to 8 characters, as recall cites it. */
export async function citedNote(tx: ScopeTransaction, noteId: string): Promise<Note> {
  const [first, ...rest] = await latestVersion(tx, noteId);
  if (first) return [first, ...rest];
  const [only, another] = /^[0-9a-f]{8}$/.test(noteId) ? await noteIdsFrom(tx, `${noteId}-`) : [];
  if (only && !another) return citedNote(tx, only);
  const message = `The scope "${tx.scope}" has no note "${noteId}". Every fact gives its note's id; see \`factline history\`.`;
  throw new FactlineError("not_found", message);
}

export function episodeIdOf(scope: string, noteId: string, recordedAt: Instant, part: number): string {
  return hashOf(scope, noteId, recordedAt, part);
}

/**
 * Stores a note, unless it is there already or was retracted in these very words: a repeated import must not undo a
 * retraction. An edit keeps whatever it does not give anew, such as the event time.
 */
export async function storeNote(
  tx: WriteTransaction,
  draft: Draft,
): Promise<{ note: Note; change: "new" | "edit" | "none" }> {
  const { noteId } = draft;
  const [latest, ...parts] = draft.isIdNew && !tx.isRetry ? [] : await latestVersion(tx, noteId);
  if (latest?.digest === digestOf(draft)) return { note: [latest, ...parts], change: "none" };
  const old = latest?.retractedAt === null ? latest : undefined;
  if (old) await retractEpisodes(tx, noteId);
  const note = noteOf(tx, draft, old);
  await addEpisodes(tx, note);
  return { note, change: latest ? "edit" : "new" };
}

export function digestOf({ text, supplied, entities }: Draft): string {
  return entities?.length ? hashOf(text, supplied, entities) : hashOf(text, supplied);
}

/** `old` is the first episode of the version that this one replaces. */
export function noteOf(tx: ScopeTransaction, draft: Draft, old?: Episode): Note {
  const { noteId, text, method } = draft;
  const digest = digestOf(draft);
  const time = {
    eventTime: draft.said?.instant ?? old?.eventTime ?? tx.now,
    utcOffset: draft.said?.utcOffset ?? old?.utcOffset ?? 0,
  };
  const speaker = draft.speaker ?? old?.speaker ?? null;
  const episodeOf = (text: string | null, part: number): Episode => ({
    id: episodeIdOf(tx.scope, noteId, tx.now, part),
    scope: tx.scope,
    noteId,
    part,
    text,
    digest,
    eventTime: draft.ownDate?.(time) ?? time.eventTime,
    utcOffset: time.utcOffset,
    source: draft.source ?? old?.source ?? (isAssistant(speaker) ? "agent_inference" : "user_statement"),
    origin: draft.origin ?? old?.origin ?? null,
    speaker,
    conversation: draft.conversation ?? old?.conversation ?? null,
    state: method === null ? "pending" : "read",
    method,
    error: null,
    entities: draft.entities ?? old?.entities ?? [],
    bearsOn: null,
    recordedAt: tx.now,
    retractedAt: null,
  });
  const [first = null, ...rest] = text === null ? [] : episodeTexts(text);
  return [episodeOf(first, 0), ...rest.map((text, index) => episodeOf(text, index + 1))];
}

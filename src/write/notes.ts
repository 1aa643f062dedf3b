import { isAssistant } from "../english/self.js";
import { episodeTexts } from "../english/sentences.js";
import { FactlineError } from "../errors.js";
import {
  addEpisodes,
  addLeasedNote,
  type Episode,
  episodesOfNotes,
  type Lease,
  retractEpisodes,
  type ScopeTransaction,
  type Turn,
  type WriteTransaction,
} from "../graph/index.js";
import { latestVersion, noteIdsFrom } from "../graph/log.js";
import { hashOf } from "../hash.js";
import { TURNS_OF_CONTEXT } from "../reader/passage.js";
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
  readonly metadata?: Readonly<Record<string, unknown>>;
  /** The ids as the caller gave them, and a look-up of what they stand for. */
  readonly replaces?: {
    given: unknown;
    find(tx: ScopeTransaction): Promise<Pick<Episode, "replacesNotes" | "replacesClaims">>;
  };
  readonly confirms?: string;
  /** `text`, already cut into episodes. */
  readonly parts?: readonly string[];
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
 * retraction. An edit keeps whatever it does not give anew, such as the event time. With a lease, a note that is stored
 * is leased at once, and comes with the turns before it.
 */
export async function storeNote(
  tx: WriteTransaction,
  draft: Draft,
  lease?: Lease,
): Promise<{ note: Note; change: "new" | "edit" | "none"; turns?: Turn[] }> {
  const { noteId } = draft;
  const [latest, ...parts] = draft.isIdNew && !tx.isRetry ? [] : await latestVersion(tx, noteId);
  const repeats = latest?.retractedAt ? [draft, { ...draft, metadata: undefined }] : [draft];
  if (latest && repeats.map(digestOf).includes(latest.digest)) return { note: [latest, ...parts], change: "none" };
  const old = latest?.retractedAt === null ? latest : undefined;
  if (old) await retractEpisodes(tx, noteId);
  const note = noteOf(tx, draft, old, await draft.replaces?.find(tx));
  const change = latest ? "edit" : "new";
  if (lease) return { note, change, turns: await addLeasedNote(tx, note, lease, TURNS_OF_CONTEXT) };
  await addEpisodes(tx, note);
  return { note, change };
}

export function digestOf({ text, supplied, entities, metadata, replaces }: Draft): string {
  const extras = [entities?.length ? entities : undefined, metadata, replaces?.given];
  return hashOf(text, supplied, ...extras.slice(0, extras.findLastIndex(Boolean) + 1));
}

/** `old` is the first episode of the version that this one replaces. */
export function noteOf(
  tx: WriteTransaction,
  draft: Draft,
  old?: Episode,
  replaced: Pick<Episode, "replacesNotes" | "replacesClaims"> | undefined = old,
): Note {
  const { noteId, text, method } = draft;
  const digest = digestOf(draft);
  const time = {
    eventTime: draft.said?.instant ?? old?.eventTime ?? tx.eventTime,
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
    metadata: draft.metadata ? JSON.stringify(draft.metadata) : (old?.metadata ?? null),
    replacesNotes: (part === 0 && replaced?.replacesNotes) || null,
    replacesClaims: (part === 0 && replaced?.replacesClaims) || null,
    confirms: draft.confirms ?? null,
    recordedAt: tx.now,
    retractedAt: null,
  });
  const [first = null, ...rest] = text === null ? [] : (draft.parts ?? episodeTexts(text));
  return [episodeOf(first, 0), ...rest.map((text, index) => episodeOf(text, index + 1))];
}

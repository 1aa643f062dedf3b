import { z } from "zod";
import { FactlineError } from "../errors.js";
import type { Episode, EpisodeState, ScopeTransaction } from "../graph/index.js";
import { noteIdsFrom } from "../graph/log.js";
import { listNoteIds, type NoteFilter, presentNotes } from "../graph/notes.js";
import type { ScopeContext } from "../scope/context.js";
import {
  type CallOptions,
  instantOf,
  type Metadata,
  metadataFilter,
  name,
  paging,
  parse,
  time,
} from "../scope/fields.js";
import { BEGINNING, type Instant, isoOf, NEVER, type Source } from "../timeline/index.js";

const PAGE_SIZE = 100;

export const notesSchema = z.strictObject({
  noteId: name.optional().describe("Get this note alone. The other filters are then not used."),
  conversation: name.optional(),
  metadata: metadataFilter.optional().describe("Only notes whose metadata has these values, or one of a list."),
  from: time.optional().describe("Only notes that were said at this time or later."),
  to: time.optional().describe("Only notes that were said before this time."),
  limit: paging.limit.describe("The most notes to return. Default: 100."),
  cursor: paging.cursor,
});
export type NotesQuery = z.input<typeof notesSchema>;

export interface StoredNote {
  noteId: string;
  /** Null for the note behind an `assert`, and for one whose text was erased. */
  text: string | null;
  eventTime: string;
  /** When its first version was stored, and when this one was. */
  createdAt: string;
  recordedAt: string;
  source: Source;
  origin: string | null;
  speaker: string | null;
  conversation: string | null;
  metadata: Metadata | null;
  state: EpisodeState;
}

export interface Notes {
  notes: StoredNote[];
  /** There if more notes follow: pass it to get them. */
  cursor?: string;
}

export interface Listing {
  /** The notes as they stand, the latest said first, or the one with `noteId`. Retracted ones are left out. */
  notes(query?: NotesQuery & CallOptions, options?: CallOptions): Promise<Notes>;
}

export function listing(context: ScopeContext): Listing {
  return {
    async notes(given = {}, options) {
      const query = parse(notesSchema, given);
      return context.read((tx) => notes(tx, query), given.signal ?? options?.signal);
    },
  };
}

async function notes(tx: ScopeTransaction, query: z.output<typeof notesSchema>): Promise<Notes> {
  const { noteId, conversation, metadata, cursor, limit = PAGE_SIZE } = query;
  const from = instantOf(query.from) ?? BEGINNING;
  const end = cursor === undefined ? { until: (instantOf(query.to) ?? NEVER) - 1 } : positionOf(cursor);
  const ids =
    noteId === undefined
      ? await listNoteIds(tx, { from, ...end, conversation, metadata, limit: limit + 1 })
      : await idsCitedAs(tx, noteId);
  const found = new Map((await presentNotes(tx, ids.slice(0, limit))).map((note) => [note.episodes[0]?.noteId, note]));
  const page = ids.flatMap((id) => found.get(id) ?? []).slice(0, noteId === undefined ? limit : 1);
  const last = page.at(-1)?.episodes[0];
  return {
    notes: page.flatMap(({ createdAt, episodes }) => noteOf(episodes, createdAt)),
    ...(noteId === undefined && ids.length > limit && last && { cursor: `${last.id}_${last.eventTime}` }),
  };
}

/** Recall cites a generated id by its first eight characters. */
async function idsCitedAs(tx: ScopeTransaction, cited: string): Promise<string[]> {
  const longer = /^[0-9a-f]{8}$/.test(cited) ? await noteIdsFrom(tx, `${cited}-`) : [];
  return longer.length === 1 ? [cited, ...longer] : [cited];
}

function noteOf(episodes: readonly Episode[], createdAt: Instant): StoredNote[] {
  const texts = episodes.flatMap(({ text }) => text ?? []);
  return episodes.slice(0, 1).map(({ noteId, eventTime, recordedAt, metadata, ...head }) => ({
    noteId,
    text: texts.length > 0 ? texts.join("") : null,
    eventTime: isoOf(eventTime),
    createdAt: isoOf(createdAt),
    recordedAt: isoOf(recordedAt),
    ...{ source: head.source, origin: head.origin, speaker: head.speaker, conversation: head.conversation },
    metadata: metadata === null ? null : JSON.parse(metadata),
    state: head.state,
  }));
}

function positionOf(cursor: string): Pick<NoteFilter, "until" | "beforeId"> {
  const [, beforeId, until] = /^([0-9a-f]{24})_(-?\d{1,15})$/.exec(cursor) ?? [];
  if (!beforeId) throw new FactlineError("invalid_input", `cursor: "${cursor}" is not the cursor of an earlier page.`);
  return { beforeId, until: Number(until) };
}

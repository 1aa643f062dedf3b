import type { VNode } from "preact";
import type { NoteSummary } from "../../src/index.js";
import { here } from "../state/address.js";
import { SOURCE_NAMES } from "../words/facts.js";
import { dayOf } from "../words/time.js";
import { Badge } from "./facts.js";
import { Link, noteAddress } from "./links.js";

type Note = Pick<NoteSummary, "noteId" | "text" | "eventTime"> & Partial<NoteSummary>;

const EXCERPT = 280;
const LEAD = 60;

export function Byline({ note }: { note: Omit<Note, "text"> }): VNode {
  const source = note.source && note.source !== "user_statement" && SOURCE_NAMES[note.source];
  return (
    <span class="byline">
      {[dayOf(note.eventTime), note.speaker, note.origin, source].filter(Boolean).join(" · ")}
      {note.state === "pending" && <Badge tone="plan">not read yet</Badge>}
      {note.state === "failed" && <Badge tone="bad">could not be read</Badge>}
    </span>
  );
}

/** With `sought`, a long note is cut to where that is. */
export function NoteLink({ note, sought }: { note: Note; sought?: string }): VNode {
  return (
    <Link to={noteAddress(note.noteId)} class="note" aria-current={here({}).note === note.noteId}>
      {note.text === null ? (
        <span class="text quiet">Stated with no text</span>
      ) : (
        <span class="text" dir="auto">
          <Marked text={excerptOf(note.text, sought)} sought={sought} />
        </span>
      )}
      <Byline note={note} />
    </Link>
  );
}

export function NoteList({ notes, sought }: { notes: Note[]; sought?: string }): VNode {
  return (
    <ul class="rows">
      {notes.map((note) => (
        <li key={note.noteId}>
          <NoteLink note={note} sought={sought} />
        </li>
      ))}
    </ul>
  );
}

function patternOf(sought = ""): RegExp | undefined {
  const words = sought.match(/[\p{L}\p{M}\p{N}]+/gu);
  return words ? new RegExp(`(${words.join("|")})`, "iu") : undefined;
}

export function Marked({ text, sought }: { text: string; sought?: string }): VNode {
  const pattern = patternOf(sought);
  const pieces = pattern ? text.split(pattern) : [text];
  return <>{pieces.map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))}</>;
}

function excerptOf(text: string, sought?: string): string {
  if (text.length <= EXCERPT) return text;
  const start = Math.max(0, (patternOf(sought)?.exec(text)?.index ?? 0) - LEAD);
  const cut = text.slice(start, start + EXCERPT).replace(/\p{Surrogate}/gu, "");
  return `${start > 0 ? "…" : ""}${cut}${start + EXCERPT < text.length ? "…" : ""}`;
}

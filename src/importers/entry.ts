import type { Assertion, NoteInput } from "../index.js";

export const PROBLEMS_KEPT = 100;

export interface Place {
  file: string;
  /** Counted from 1. Left out for what concerns the whole file. */
  line?: number;
}

export type Problem = Place & { message: string };

/** A note or a typed claim, with the scope that its row gives it. */
export type Writable = { line?: number; scope?: string; about?: string } & (
  | {
      kind: "note";
      note: NoteInput;
      /** What an id is made from, where that is not the note's text. See `Turn.idText`. */
      idText?: string;
      /** The id that an earlier release gave it, if that was another. */
      formerId?: string;
    }
  | { kind: "claim"; claim: Assertion }
);

/** A `problem` is something that did not go in, a `warning` lost no note, and a `remark` says how a file is read. */
export interface Message {
  kind: "problem" | "warning" | "remark";
  line?: number;
  message: string;
}

/** What a format's reader finds in its file. */
export type Finding = Writable | Message;

/** A note or claim that is checked, has its id and scope, and is ready to be written. */
export type Item = Writable & Place & { scope: string };

export type Entry = Item | (Message & Place);

export const problem = (message: string, line?: number): Message => ({ kind: "problem", line, message });
export const warning = (message: string, line?: number): Message => ({ kind: "warning", line, message });
export const remark = (message: string): Message => ({ kind: "remark", message });

export function isItem(entry: Entry): entry is Item {
  return entry.kind === "note" || entry.kind === "claim";
}

/** Whether a model reads it as it is written. */
export function needsReading(item: Item): boolean {
  return item.kind === "note" && !item.note.claims && item.note.extract !== false && item.note.wait !== false;
}

/** "1 turn", "2 turns" */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function quoted(value: unknown): string {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

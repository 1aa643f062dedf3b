import { sentencesOf } from "../english/sentences.js";
import { stemsOf } from "../english/words.js";
import type { Instant, Source } from "../timeline/index.js";
import { areAlike } from "./lexicon.js";

/** A note that `recall` found. */
export interface FoundNote {
  readonly noteId: string;
  readonly text: string;
  readonly eventTime: Instant;
  readonly source: Source;
  readonly speaker: string | null;
  readonly score: number;
}

/** Where something was said. A claim is one. */
export interface Said {
  readonly noteId: string;
  readonly eventTime: Instant;
  readonly sentence: string | null;
}

export interface Quote {
  readonly note: FoundNote;
  readonly sentence: string;
}

export function quotesOf(notes: readonly FoundNote[]): Quote[] {
  return notes.flatMap((note) =>
    note.text
      .split("…")
      .flatMap(sentencesOf)
      .map((sentence) => ({ note, sentence })),
  );
}

/** The share of `stems` that a text has. */
export function shareIn(text: string, stems: readonly string[]): number {
  const own = stemsOf(text);
  return stems.filter((stem) => own.some((other) => areAlike(stem, other))).length / Math.max(1, stems.length);
}

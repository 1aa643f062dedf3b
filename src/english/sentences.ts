import { type Block, blocksOf } from "./blocks.js";

/** A stretch of a note. `text` is exactly what stands between the offsets. */
export interface Sentence extends Block {
  readonly text: string;
}

/** Small enough for the context of the smallest embedders, in any script. */
const EPISODE_BYTES = 900;
/** A line this long that has no stop was wrapped, and not ended. */
const WRAPPED_LINE = 60;

const ABBREVIATION = /(?:^|[\s(])(?:\p{Lu}|(?:\p{L}\.)+\p{L}|Mr|Mrs|Ms|Mx|Dr|Prof|St|Mt|Jr|Sr|vs|approx)\. +$/u;
const INITIAL_AFTER_NAME = /(?:^|\p{Lu}\S*\s|\s(?:is|by|to|of|with|and)\s)\p{Lu}\. +$/u;
const STOP = /[.!?…:。！？][\p{Pe}\p{Pf}"'*_]*\s*$/u;
/** Segmenting costs more than linear time, so a long block goes in by slices, which end at a stop where there is one. */
const SLICE = /.{1,2000}$|.{1,2000}(?<=\p{Ll}{3}[.!?] )|.{1,2000}(?<=\s)|.{1,2000}/gsu;

const sentenceSegmenter = new Intl.Segmenter("en", { granularity: "sentence" });
const wordSegmenter = new Intl.Segmenter("en", { granularity: "word" });

/** The note is parsed as Markdown first: a wrapped line is one sentence, and a line of code is another. */
export function splitSentences(note: string): Sentence[] {
  return blocksOf(note).flatMap((block) => {
    const text = note.slice(block.start, block.end);
    const lengths = block.voice === "code" ? [text.length] : sentenceLengths(text);
    let end = block.start;
    return lengths.flatMap((length) => {
      const padded = note.slice(end, end + length);
      const [start, own] = [end + padded.length - padded.trimStart().length, padded.trim()];
      end += length;
      return own ? [{ ...block, start, end: start + own.length, text: own }] : [];
    });
  });
}

export function sentencesOf(text: string): string[] {
  return splitSentences(text).map((sentence) => sentence.text);
}

/** A sentence as a model should see it: on one line, and without its bullet or heading mark. */
export function plainSentence(sentence: string): string {
  return sentence.replace(/^([-*+•]( \[[ x]\])?|#+|\d+[.)])\s+/, "").replace(/\s+/g, " ");
}

/** Cuts a note into episodes at the ends of sentences. Joined again, they are the note. */
export function episodeTexts(note: string): string[] {
  if (fits(note)) return [note];
  const starts = splitSentences(note).map(({ start }, index) => (index === 0 ? 0 : start));
  const sentences = starts.map((start, index) => note.slice(start, starts[index + 1]));
  return pack(sentences.flatMap((sentence) => (fits(sentence) ? [sentence] : pack(wordsOf(sentence)))));
}

/** For each episode of a note, its sentences. The whole note is parsed, since a code fence can run over several. */
export function sentencesByEpisode(episodes: readonly string[]): Sentence[][] {
  const note = episodes.join("");
  const sentences = splitSentences(note);
  let to = 0;
  return episodes.map(({ length }) => {
    const from = to;
    to += length;
    return sentences
      .filter(({ start, end }) => start < to && end > from)
      .map((sentence) => {
        const [start, end] = [Math.max(sentence.start, from), Math.min(sentence.end, to)];
        return { ...sentence, start: start - from, end: end - from, text: note.slice(start, end) };
      });
  });
}

function sentenceLengths(block: string): number[] {
  let end = 0;
  return segmentsOf(block.replace(/[\r\n]/g, " ")).flatMap(({ length }) => {
    const sentence = block.slice(end, end + length);
    end += length;
    return (STOP.test(sentence.slice(-20)) ? [sentence] : unwrappedLines(sentence)).map((line) => line.length);
  });
}

/** Short lines with no stop at the end of them are each a statement, as in a list without bullets. */
function unwrappedLines(text: string): string[] {
  return joinedWhere(text.split(/(?<=\n)/), (line) => line.length >= WRAPPED_LINE);
}

function segmentsOf(text: string): string[] {
  const segments = (text.match(SLICE) ?? []).flatMap((slice) =>
    Array.from(sentenceSegmenter.segment(slice), ({ segment }) => segment),
  );
  // Unicode's rules never break before a lower-case letter, but people do not always use capitals.
  return joinedWhere(segments, (segment) => endsInsideSentence(segment.slice(-40))).flatMap((sentence) =>
    sentence.split(/(?<=[\p{L}\d]{3}(?<!etc|approx|incl|dept|Inc|Ltd|Corp)\. )(?=\p{Ll})/u),
  );
}

/** After an abbreviation, a list's number, or the "?" of an address. */
function endsInsideSentence(tail: string): boolean {
  if (/[!?]$|^\s*\d+\. +$/.test(tail)) return true;
  return ABBREVIATION.test(tail) && (!/(?:^|\s)\p{Lu}\. +$/u.test(tail) || INITIAL_AFTER_NAME.test(tail));
}

function joinedWhere(pieces: readonly string[], runsOn: (piece: string) => boolean): string[] {
  const joined: string[] = [];
  for (const [index, piece] of pieces.entries()) {
    if (index > 0 && runsOn(pieces[index - 1] ?? "")) joined[joined.length - 1] += piece;
    else joined.push(piece);
  }
  return joined;
}

function wordsOf(sentence: string): string[] {
  const words = (sentence.match(SLICE) ?? []).flatMap((slice) =>
    Array.from(wordSegmenter.segment(slice), ({ segment }) => segment),
  );
  return words.flatMap((word) => (fits(word) ? [word] : [...word]));
}

function pack(pieces: readonly string[]): string[] {
  const packed: string[] = [];
  for (const piece of pieces) {
    if (packed.length > 0 && fits(packed.at(-1) + piece)) packed[packed.length - 1] += piece;
    else packed.push(piece);
  }
  return packed;
}

function fits(text: string): boolean {
  return Buffer.byteLength(text) <= EPISODE_BYTES;
}

import { stemsOf } from "../english/words.js";
import { tokensOf } from "../recall/context/tokens.js";
import { dayOf, keyOf, RANKS } from "../timeline/index.js";
import type { Asked, Word } from "./asked.js";
import { isNeeded } from "./fit.js";
import { asksForNumber, eraOf, hasNumber, isOpenEnded } from "./form.js";
import { areAlike } from "./lexicon.js";
import { type FoundNote, quotesOf } from "./notes.js";

/** A note that has less than this share of the best one's fit is left out. */
const RELEVANT = 0.4;
/** How far the search's own ranking counts, beside the question's words. It finds a note that is in other words. */
const SEARCH_WEIGHT = 0.3;
/** The share of the question's words in one note that another must have to say the same thing again. */
const RESTATES = 0.7;
const SHORT_NOTE_TOKENS = 40;
const MOST_SENTENCES = 3;
const MOST_PASSAGES = 6;

/** The part of a note that bears on a question. */
export interface Excerpt<Note extends FoundNote = FoundNote> {
  readonly note: Note;
  readonly text: string;
  /** Those of the question's words that it has. */
  readonly words: readonly Word[];
  readonly fit: number;
}

/** What the answering model is shown, oldest first. A small model reads a few lines well, and a page badly. */
export function excerptsFor<Note extends FoundNote>(
  asked: Asked,
  notes: readonly Note[],
  maxTokens: number,
): Excerpt<Note>[] {
  const wanted = asked.words.filter(isNeeded);
  const topScore = Math.max(Number.MIN_VALUE, ...notes.map(({ score }) => score));
  const ranked = notes
    .map((note) => {
      const text = excerptOf(asked, note);
      const words = wordsIn(text, wanted);
      const share = (words.length / Math.max(1, wanted.length)) * (hasWantedKind(asked, text) ? 1 : 0.6);
      return { note, text, words, fit: share + (SEARCH_WEIGHT * note.score) / topScore };
    })
    .sort((a, b) => b.fit - a.fit);
  const relevant = ranked.filter(({ fit }) => fit >= RELEVANT * (ranked[0]?.fit ?? 0));

  let left = maxTokens;
  return relevant
    .filter((passage) => !relevant.some((other) => displaces(asked, other, passage)))
    .slice(0, isOpenEnded(asked.text) ? undefined : MOST_PASSAGES)
    .filter((passage) => {
      const cost = tokensOf(lineOf(passage));
      if (cost > left) return false;
      left -= cost;
      return true;
    })
    .sort((a, b) => a.note.eventTime - b.note.eventTime);
}

export function lineOf({ note, text }: Excerpt): string {
  const by = [note.speaker, note.source === "agent_inference" && "unconfirmed"].filter(Boolean).join(", ");
  return `${dayOf(note.eventTime)}${by && ` (${by})`}: ${text}`.replace(/[\s\p{Cc}]+/gu, " ");
}

/** The fewest sentences that have the note's share of the question's words, and a number if one is asked for. */
export function excerptOf(asked: Asked, note: FoundNote): string {
  if (isOpenEnded(asked.text) || tokensOf(note.text) <= SHORT_NOTE_TOKENS) return note.text;
  const all = quotesOf([note]).map(({ sentence }) => sentence);
  const taken: string[] = [];
  const gainOf = (sentence: string, index: number): number => {
    const had = wordsIn(taken.join(" "), asked.words);
    const own = wordsIn(sentence, asked.words);
    const fresh = own.filter((word) => !had.includes(word));
    const isLinked = own.some(isNeeded) || taken.includes(all[index - 1] ?? "");
    const givesKind = isLinked && hasWantedKind(asked, sentence) && !hasWantedKind(asked, taken.join(" "));
    const gain =
      fresh.filter(isNeeded).length + Number(givesKind) * 1.5 + (taken.length === 0 ? 0.2 * fresh.length : 0);
    return sentence.endsWith("?") ? 0.7 * gain : gain;
  };
  while (taken.length < MOST_SENTENCES) {
    const gains = all.map(gainOf);
    const best = Math.max(...gains);
    if (best < 1 && (taken.length > 0 || best <= 0)) break;
    taken.push(all[gains.lastIndexOf(best)] ?? "");
  }
  const isShown = (sentence: string, index: number): boolean =>
    taken.includes(sentence) || (taken.includes(all[index - 1] ?? "") && /^(he|she|it|that|this)\b/i.test(sentence));
  return taken.length > 0 ? all.filter(isShown).join(" ") : note.text;
}

/** Supersession for text that gave no fact: of two notes on one value, code picks the one for the time asked about. */
function displaces(asked: Asked, one: Excerpt, other: Excerpt): boolean {
  const era = eraOf(asked.text);
  const gap = one.note.eventTime - other.note.eventTime;
  if (era === undefined || (era === "latest" ? gap <= 0 : gap >= 0)) return false;
  const isName = ({ need }: Word): boolean => need === "must";
  return (
    RANKS[one.note.source].rank >= RANKS[other.note.source].rank &&
    (one.note.speaker === other.note.speaker || !/\b(I|[Mm]y|[Ww]e|[Oo]ur)\b/.test(one.text)) &&
    one.words.length > 0 &&
    other.words.filter((word) => one.words.includes(word)).length >= RESTATES * other.words.length &&
    (one.words.some(isName) || !other.words.some(isName)) &&
    hasWantedKind(asked, one.text) &&
    (asksForNumber(asked.text) || !one.text.endsWith("?"))
  );
}

function hasWantedKind({ text: question }: Asked, text: string): boolean {
  const given = new Set(keyOf(question).match(/\w+/g));
  return !asksForNumber(question) || hasNumber(keyOf(text).replace(/\w+/g, (word) => (given.has(word) ? "" : word)));
}

function wordsIn(text: string, words: readonly Word[]): Word[] {
  const stems = stemsOf(text);
  return words.filter((word) => stems.some((stem) => areAlike(stem, word.stem)));
}

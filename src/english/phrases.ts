import { keyOf } from "../timeline/index.js";
import { isStopWord } from "./words.js";

/** A stretch of a text that could be a name. */
export interface Phrase {
  readonly text: string;
  readonly key: string;
  readonly start: number;
  readonly end: number;
}

/** A word of a script that sets words apart, or else one character: Chinese and Korean put no space after a name. */
const TOKEN = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d\p{M}]+|\S\p{M}*/gu;
const LONGEST_NAME = 16;

/** Up to `limit` runs of whole tokens, shortest first, so that a long text still has each of its words tried. */
export function phrasesOf(text: string, limit: number): Phrase[] {
  const tokens = Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    start: index,
    end: index + token.length,
  }));
  const phrases: Phrase[] = [];
  for (let length = 1; length <= LONGEST_NAME; length++) {
    for (const [first, { start }] of tokens.entries()) {
      const end = tokens[first + length - 1]?.end;
      if (end === undefined || phrases.length === limit) break;
      const words = text.slice(start, end);
      if (couldBeName(words, start)) phrases.push({ text: words, key: keyOf(words), start, end });
    }
  }
  return phrases;
}

/** "us" and "will" are not names, but "US" and, inside a sentence, "Will" may be. */
function couldBeName(words: string, start: number): boolean {
  if (/^[,;:?!)'’]/.test(words) || !/[\p{L}\p{N}\p{So}]/u.test(words)) return false;
  return !isStopWord(words.toLowerCase()) || (words !== "I" && /\p{Lu}/u.test(start === 0 ? words.slice(1) : words));
}

export function isInside(inner: Pick<Phrase, "start" | "end">, outer: Pick<Phrase, "start" | "end">): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

import { spellingIn } from "../english/grounding.js";
import { hasPronoun, pronounKindOf } from "../english/pronouns.js";
import type { Passage, Reading } from "./reading.js";

const QUOTATION = /“[^“”]*”|"[^"]*"|«[^«»]*»|(?<![\p{L}\d])[‘'](?:[^‘’']|(?<=\p{L})[’'](?=\p{L}))*[’'](?![\p{L}\d])/gu;

/** Whether both ends of a reading come from within one pair of quotation marks. A quoted title has only its object. */
export function isQuoted({ sentence, subject, object }: Reading, { text, sentences }: Passage): boolean {
  const own = sentences.find((other) => other.text === sentence);
  if (!own || object === null) return false;
  return [...text.matchAll(QUOTATION)].some(({ 0: quotation, index }) => {
    const [start, end] = [Math.max(own.start, index), Math.min(own.end, index + quotation.length)];
    if (start >= end || quotation === text.trim()) return false;
    const [inside, outside] = [text.slice(start, end), `${text.slice(own.start, start)} ${text.slice(end, own.end)}`];
    const value = spellingIn(inside, object);
    if (!value || spellingIn(outside, object)) return false;
    const rest = inside.replace(value, " ");
    return pronounKindOf(subject) === "first" ? hasPronoun(rest, "first") : spellingIn(rest, subject) !== undefined;
  });
}

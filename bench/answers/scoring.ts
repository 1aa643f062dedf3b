import { MONTH_PATTERN } from "../../src/english/calendar.js";
import { stemsOf } from "../../src/english/words.js";
import { keyOf } from "../../src/timeline/index.js";
import type { Question } from "./case.js";

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(
  " ",
);
const SPELLED: Record<string, string> = {
  ...Object.fromEntries(NUMBERS.map((word, number) => [word, String(number)])),
  ...{ twenty: "20", thirty: "30", forty: "40", fifty: "50", once: "1", twice: "2" },
};
const DATE_OR_CITATION = new RegExp(
  String.raw`\[[^\]]*\]|\d{4}-\d\d-\d\d|\b(\d\d? )?${MONTH_PATTERN}( \d\d?(st|nd|rd|th)?,?)? \d{4}\b`,
  "g",
);

/**
 * Scored by code, and alike for every system. A yes or no must open the reply. A number must be the first that the
 * reply gives, less its dates and the question's own. Anything else needs two thirds of its words.
 */
export function isRight(reply: string, { question, answers, outdated }: Question): boolean {
  const gives = (answer: string): boolean => {
    const [verdict] = /^(yes|no)\b/.exec(keyOf(answer)) ?? [];
    if (verdict) return new RegExp(String.raw`^\W*${verdict}\b`).test(keyOf(reply));
    const numbers = numbersOf(answer);
    if (numbers.length === 0) return shareGiven(answer, reply) >= 2 / 3;
    const isNew = (number: string): boolean => numbers.includes(number) || !numbersOf(question).includes(number);
    const given = numbersOf(reply).filter(isNew).slice(0, numbers.length);
    return numbers.every((number) => given.includes(number));
  };
  const isGivenToo = (value: string): boolean =>
    shareGiven(value, reply) === 1 && shareGiven(value, `${question} ${answers.join(" ")}`) < 1;
  return answers.some(gives) && !outdated.some(isGivenToo);
}

function shareGiven(answer: string, reply: string): number {
  const [wanted, given] = [stemsOf(answer), stemsOf(reply)];
  if (wanted.length === 0) return Number(keyOf(reply).includes(keyOf(answer)));
  return wanted.filter((stem) => given.includes(stem)).length / wanted.length;
}

/** "27:45" and "27 minutes and 45 seconds" have the same numbers, and so have "6:00" and "six". */
function numbersOf(text: string): string[] {
  const plain = keyOf(text)
    .replace(DATE_OR_CITATION, " ")
    .replace(/(?<=\d),(?=\d{3})|:00\b/g, "");
  return (plain.match(/\d+(\.\d+)?|\p{L}+/gu) ?? [])
    .map((word) => SPELLED[word] ?? word)
    .filter((word) => /^\d/.test(word));
}

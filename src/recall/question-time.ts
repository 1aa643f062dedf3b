import { type Direction, endOf, MONTH_PATTERN, NAMED_DAY_PATTERN, unitOf } from "../english/calendar.js";
import { isStopWord } from "../english/words.js";
import { advance, BEGINNING, DAY, type Instant, keyOf, NEVER, type Period, PRECISIONS } from "../timeline/index.js";

/** What a question's own words say about time. */
export interface QuestionTime {
  /** Whether it asks about the past. */
  readonly historical: boolean;
  /** The period that it names, if it names one. */
  readonly period: Period | null;
}

interface DateWords {
  readonly preposition: string;
  readonly start: number;
  readonly end: number;
}

const LOOKS_BACK =
  /\b(originally(?! (come |comes |hail |hails )?from)|initially|previous(ly)?|former(ly)?|at first|earlier|ago|ever|ex|history|in the past|over time|back then|(?<!\b(is|are|be) (\w+ ){0,2})used to)\b/;
/** These look back only outside the present tense: "What do I need before the trip?" does not. */
const UP_TO = /\b(original|initial|old|before|prior to|until|last time)\b/;
const PRESENT = /\b(now|nowadays|current(ly)?|still|today|these days|at the moment|latest)\b/;
const AUXILIARY =
  /\b(?:(was|were|did|had|wasn't|weren't|didn't)|(has|have|[a-z]+'ve)|is|are|am|do|does|will|can|should|would|(?:what|who|where|when|how)'s)\b/;
const PAST_VERB =
  /\b(\p{L}+[^e\P{L}]ed|went|left|ran|led|held|took|got|paid|bought|sold|flew|spent|became|had|been)\b/u;
/** What happens only once has no earlier value: a later note about it corrects the first. */
const ONLY_ONCE =
  /\b(born|died?|pass(ed)? away|(found|establish|invent|discover|develop|publish)(ed)?|(creat|compos|originat|produc)ed?|writ(e|ten)|wrote|buil[dt])\b/;

const DAY_NUMBER = String.raw`\d\d?(?:st|nd|rd|th)?`;
const YEAR = String.raw`[12]\d{3}`;
const SEASON = "spring|summer|autumn|fall|winter|q[1-4]";
const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
const NAMED = String.raw`(?:${DAY_NUMBER} (?:of )?)?(?:${MONTH_PATTERN}|${SEASON})\.?(?: ${DAY_NUMBER}\b)?(?:,? (?:of )?(?:${YEAR}|(?:last|this|next) year))?`;
const RELATIVE = String.raw`(?:last|this|next) (?:week|month|year|${WEEKDAY}|${NAMED})|yesterday|tomorrow|\w+ (?:day|week|month|year)s? ago|${YEAR}-\d\d-\d\d`;
const NAMED_DAY = `${NAMED_DAY_PATTERN}(?:,? ${YEAR})?`;
/** "May" and "2024" are dates only after a preposition. */
const DATE = new RegExp(
  String.raw`\b(?:(in|on|(?:at|for)(?= ${NAMED_DAY})|during|around|by|as of|of|from|to|between|and|through|before|until|after|since) (?:the |early |mid |late )*(${NAMED_DAY}|${RELATIVE}|${NAMED}|${WEEKDAY}|${YEAR}(?:-\d\d)?)|(${RELATIVE}))\b`,
  "g",
);

/** `now` is the time that "last June" is seen from. */
export function questionTimeOf(question: string, now: Instant): QuestionTime {
  const words = keyOf(question);
  const tense = tenseOf(words);
  const period = periodOf(words, now, tense);
  const looksBack = LOOKS_BACK.test(words) || (tense !== "future" && UP_TO.test(words));
  if (period) return { historical: period.from < now || looksBack, period };
  return { historical: looksBack || (tense === "past" && !PRESENT.test(words) && !ONLY_ONCE.test(words)), period };
}

/** The first auxiliary is the main clause's. A present tense looks ahead: "Where am I in August?" */
function tenseOf(words: string): Direction {
  const [auxiliary, past, perfect] = AUXILIARY.exec(words) ?? [];
  if (past) return "past";
  if (perfect) return !words.startsWith("how") && PAST_VERB.test(words) ? "past" : "future";
  if (auxiliary) return "future";
  return /^wh/.test(words) && PAST_VERB.test(words) ? "past" : "nearest";
}

/** Where a question names dates. */
export function datesIn(question: string, now: Instant): { start: number; end: number }[] {
  const words = question.replace(/[A-Z]/g, (letter) => letter.toLowerCase()).replaceAll("’", "'");
  return datesOf(words, now, tenseOf(words));
}

function datesOf(words: string, now: Instant, tense: Direction): (Period & DateWords)[] {
  return Array.from(words.matchAll(DATE)).flatMap(
    ({ 0: phrase, 1: preposition = "", 2: dated, 3: relative, index }) => {
      if (index > 0 && isCount(phrase, words.slice(index + phrase.length), tense)) return [];
      const unit = calendarPeriodOf(dated ?? relative ?? "", now, preposition === "since" ? "past" : tense);
      return unit ? [{ ...unit, preposition, start: index, end: index + phrase.length }] : [];
    },
  );
}

function periodOf(words: string, now: Instant, tense: Direction): Period | null {
  const [first, second] = datesOf(words, now, tense);
  if (!first) return null;
  if (second) return { from: Math.min(first.from, second.from), to: Math.max(first.to, second.to) };
  if (["before", "until"].includes(first.preposition)) return { from: BEGINNING, to: first.from };
  if (["after", "since"].includes(first.preposition)) return { from: first.from, to: NEVER };
  return { from: first.from, to: first.to };
}

/** A bare number before a noun, as in "a table of 2020 rows", is a year only in the likes of "lived in 2020 exactly". */
function isCount(phrase: string, rest: string, tense: Direction): boolean {
  const [, preposition] = /^(\w+) \d{4}$/.exec(phrase) ?? [];
  const [, next] = /^ (\p{L}+)/u.exec(rest) ?? [];
  if (preposition === undefined || next === undefined || isStopWord(next)) return false;
  return tense !== "past" || preposition === "of" || /[^s]s$/.test(next);
}

function calendarPeriodOf(phrase: string, now: Instant, direction: Direction): Period | undefined {
  const unit = unitOf(/^\d{4}-\d\d$/.test(phrase) ? `${phrase}-01` : phrase, now, direction);
  if (!unit) return undefined;
  if (/^\d{4}-\d\d$/.test(phrase)) return { from: unit.start, to: advance(unit.start, "month", 0) };
  if (new RegExp(SEASON).test(phrase)) return { from: unit.start, to: advance(unit.start, "month", 0, 3) };
  const counted = PRECISIONS.find((precision) => new RegExp(`${precision}s? ago`).test(phrase));
  if (!counted || counted === "day") return { from: unit.start, to: endOf(unit) };
  // "Two years ago" is no more exact than a year.
  const slack = (advance(unit.start, counted, 0) - unit.start) / 2;
  return { from: unit.start - slack, to: unit.start + slack + DAY };
}

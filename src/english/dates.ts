import { advance, type Claim, DAY, dayOf, type Instant, keyOf, MINUTE, PRECISIONS } from "../timeline/index.js";
import { type Direction, endOf, MONTH_PATTERN, startOfDay, unitOf, type WallTime } from "./calendar.js";

export type NoteTime = Pick<Claim, "eventTime" | "utcOffset">;
export type Tense = "past" | "future";
export type Dating = Pick<Claim, "validFrom" | "validTo" | "precision" | "ongoing">;

export const UNDATED: Dating = { validFrom: null, validTo: null, precision: null, ongoing: false };

const FUTURE = String.raw`\b(?:will|shall|going to|gonna|planning|booked|due|scheduled|starts?|begins?|joins|leaves|moves|off to)\b|'ll\b|(?:\b(?:am|is|are)|'m|'re|'s) (?:\w+ )?\w+ing\b`;
const PAST = String.raw`\b(?:was|were|had|went|left|got|came|took|flew|began|bought|sold|quit|became|spent|met|\w{2,}ed)\b`;
const VERB = new RegExp(`(?<future>${FUTURE})|${PAST}`, "g");
/** These date the effect, whenever the deed was done. */
const TAKING_EFFECT = /^(effective|as of|as from|starting|beginning)\b/;
const PRESENT =
  /^((as of|for|right|from|just) )?(now|today|currently|recently|lately|these days|at the moment|going forward)( on)?$/;

const COUNTS: Record<string, number> = { a: 1, an: 1, "a couple of": 2, "a few": 3, several: 3 };
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const DURATION = new RegExp(
  String.raw`^(.*?),? ?\bfor (?:the (?:past|last|(next)) )?(?:about |around |over |almost |nearly )?(\d{1,3}|${[...Object.keys(COUNTS), ...NUMBERS].join("|")})? ?(day|night|week|month|year)s?(?: now)?$`,
);
const RANGE =
  /^(?:from |between )?(.+?)(?: (?:to|until|till|through|and|-) |\s?[–—]\s?|(?<=^\D*\d{1,4})-(?=\d{1,4}(?: \D|$)))(?:the )?(.+)$/;
const BARE_DAY = /^(?:the )?(\d\d?)(?:st|nd|rd|th)?(,? \d{4})?$/;
const MONTH = new RegExp(String.raw`\b${MONTH_PATTERN}\b`);

/** For a reader that marks no tense: whether "in August" is the last one or the next, by the verb nearest to it. */
export function directionOf(sentence: string, phrase: string): Direction {
  const [words, when] = [keyOf(sentence), keyOf(phrase)];
  const position = words.indexOf(when);
  if (TAKING_EFFECT.test(when) || /\beffective $/.test(words.slice(0, position))) return "nearest";
  const verbs = [...words.matchAll(VERB)];
  const verb = verbs.findLast(({ index }) => index < position) ?? verbs[0];
  if (!verb) return "nearest";
  return verb.groups?.future ? "future" : "past";
}

/** The period that a date phrase gives, in the note's own offset. Undefined if code cannot tell. */
export function datingOf(phrase: string, direction: Direction, time: NoteTime): Dating | undefined {
  const words = keyOf(phrase).replace(/[.,]$/, "");
  if (PRESENT.test(words)) return UNDATED;
  const dating = wallDating(words, wallTimeOf(time), direction);
  const instant = (wall: WallTime | null): Instant | null => (wall === null ? null : wall - time.utcOffset * MINUTE);
  return dating && { ...dating, validFrom: instant(dating.validFrom), validTo: instant(dating.validTo) };
}

export function isSince(phrase: string): boolean {
  return /^(ever )?since /i.test(phrase);
}

function wallDating(words: string, now: WallTime, direction: Direction): Dating | undefined {
  if (DURATION.test(words)) return duration(words, now, direction);

  const [, last] = /^(?:up )?(?:until|till|til|through|to) (.+)$/.exec(words) ?? [];
  if (last) {
    const unit = unitOf(last, now, direction === "past" ? "past" : "future");
    return (
      unit && {
        ...UNDATED,
        validTo: direction === "past" && unit.start <= now ? Math.min(endOf(unit), now) : endOf(unit),
      }
    );
  }
  if (RANGE.test(words)) return range(words, now, direction);

  const ongoing = isSince(words);
  const unit = unitOf(words.replace(/^ever /, ""), now, ongoing ? "past" : direction);
  if (!unit) return undefined;
  // Today's midnight would put the claim before the day's earlier notes.
  if (unit.precision === "day" && unit.start === startOfDay(now)) return UNDATED;
  return { ...UNDATED, validFrom: unit.start, precision: unit.precision, ongoing };
}

function duration(words: string, now: WallTime, direction: Direction): Dating | undefined {
  const [, from, next, countWord = "a", unitWord] = DURATION.exec(words) ?? [];
  const count = COUNTS[countWord] ?? (NUMBERS.includes(countWord) ? NUMBERS.indexOf(countWord) : Number(countWord));
  const unit = PRECISIONS.find((precision) => precision === unitWord) ?? "day";
  if (count === 0) return undefined;
  if (next) return { ...UNDATED, validTo: advance(now, unit, 0, count) };
  if (!from) return { ...UNDATED, validFrom: advance(startOfDay(now), unit, 0, -count), ongoing: true };
  const first = unitOf(from, now, direction);
  return first && { ...UNDATED, validFrom: first.start, validTo: advance(first.start, unit, 0, count) };
}

function range(words: string, now: WallTime, direction: Direction): Dating | undefined {
  const [, from = "", to = ""] = RANGE.exec(words) ?? [];
  const withMonthOf = (end: string, other: string): string =>
    end.replace(BARE_DAY, (day, number, year = "") =>
      MONTH.test(other) ? `${number} ${MONTH.exec(other)}${year}` : day,
    );
  const [fromWords, toWords] = [withMonthOf(from, to), withMonthOf(to, from)];

  const statedLast = unitOf(toWords, now, direction);
  const anchorsOnLast = statedLast && /\d{4}/.test(toWords);
  const first = anchorsOnLast ? unitOf(fromWords, statedLast.start, "past") : unitOf(fromWords, now, direction);
  if (!first) return undefined;
  if (/^(now|today|present)$/.test(to)) return { ...UNDATED, validFrom: first.start, ongoing: true };
  const last =
    anchorsOnLast || /\b(last|this|next|tomorrow|yesterday)\b/.test(toWords)
      ? statedLast
      : unitOf(toWords, first.start, "future");
  return last && endOf(last) > first.start ? { ...UNDATED, validFrom: first.start, validTo: endOf(last) } : undefined;
}

/** The object of `born_on`: `1990-03-04`, or `--03-04` if the words give no year. */
export function birthDateOf(words: string, time: NoteTime): string | undefined {
  const unit = unitOf(keyOf(words), wallTimeOf(time), "past");
  if (unit?.precision !== "day") return undefined;
  return unit.hasYear ? dayOf(unit.start) : `-${dayOf(unit.start).slice(4)}`;
}

/** The object of `scheduled_for`: a day, or `2027-03` if the words give only a month. */
export function scheduledDateOf(words: string, sentence: string, time: NoteTime, tense?: Tense): string | undefined {
  // "Was moved to 5 May" is in the past tense and about the future.
  const direction = tense ?? (/\b(was|were|took place) (on|in|held)\b/i.test(sentence) ? "past" : "future");
  const firstDay = datingOf(words, direction, time);
  if (!firstDay || firstDay.precision === "year") return undefined;
  const day = dayOf(
    wallTimeOf({ ...time, eventTime: firstDay.validFrom ?? firstDay.validTo ?? time.eventTime }) -
      (firstDay.validFrom === null && firstDay.validTo !== null ? DAY : 0),
  );
  return firstDay.precision === "month" ? day.slice(0, 7) : day;
}

const HEADING =
  /^[\W_]*(?:(?:[\p{L}-]+ ){0,3}?(?:notes?|call|meeting|minutes|log|entry|diary|memo|visit)\b[^\d\n.]{0,30}?\b(?:from|of|on|dated) )?((?:[\p{L}\d,/ ]|(?<=\d)[-.](?=\d)){4,32}?)(?:[:.)\]\n]|,(?! ?\d)| [-–—(]|$)/iu;

/** The time that a note gives itself by opening with "Notes from 3 May:", unless that is in the future. */
export function openingDateOf(text: string, time: NoteTime): Instant | undefined {
  const words = keyOf(HEADING.exec(text.slice(0, 120))?.[1] ?? "");
  const isOnlyDate = words
    .replace(MONTH, "")
    .replace(/\b(mon|tues|wednes|thurs|fri|satur|sun)day\b|\b(the|of)\b|(?<=\d)(st|nd|rd|th)/g, "");
  if (!/\d/.test(words) || /\p{L}/u.test(isOnlyDate)) return undefined;
  const now = wallTimeOf(time);
  const unit = unitOf(words, now, keyOf(text).startsWith(words) ? "nearest" : "past");
  return unit?.precision === "day" && unit.start < startOfDay(now) ? unit.start - time.utcOffset * MINUTE : undefined;
}

function wallTimeOf({ eventTime, utcOffset }: NoteTime): WallTime {
  return eventTime + utcOffset * MINUTE;
}

import { casual } from "chrono-node/en";
import { advance, DAY, type Precision } from "../timeline/index.js";

/** A time on the note's own wall clock, held as if that clock were UTC. */
export type WallTime = number;
export type Direction = "past" | "future" | "nearest";

/** A day, week, month or year of the calendar. */
export interface CalendarUnit {
  readonly start: WallTime;
  readonly precision: Precision;
  /** Whether the words fix the year, as "3 May" does not. */
  readonly hasYear: boolean;
}

const [EARLIEST, LATEST] = [Date.UTC(1000, 0), Date.UTC(3000, 0)];

const MONTHS = "january february march april may june july august september october november december".split(" ");
export const MONTH_PATTERN = `(?:${MONTHS.join("|")}|sept|${MONTHS.map((month) => month.slice(0, 3)).join("|")})`;

/** First months, in the northern hemisphere. */
const SEASONS: Record<string, number> = {
  spring: 2,
  summer: 5,
  autumn: 8,
  fall: 8,
  winter: 11,
  q1: 0,
  q2: 3,
  q3: 6,
  q4: 9,
};
/** Days that have a name and a fixed date. */
const NAMED_DAYS: Record<string, string> = {
  "new year's eve": "31 december",
  "new year's day": "1 january",
  "valentine's day": "14 february",
  halloween: "31 october",
  "christmas eve": "24 december",
  "christmas day": "25 december",
  christmas: "25 december",
  "boxing day": "26 december",
};
export const NAMED_DAY_PATTERN = `(?:${Object.keys(NAMED_DAYS).join("|")})`;
const STEPS: Record<string, number> = { last: -1, this: 0, next: 1 };
const NAMED_MONTH = new RegExp(
  String.raw`^(?:(last|this|next) )?(${MONTH_PATTERN}|${Object.keys(SEASONS).join("|")})\.?(?:,? (?:of )?(\d{4}|(?:last|this|next) year))?$`,
);
const LEAD_IN =
  /^(?:(?:as of|as from|back|in|on|at|by|from|starting|beginning|effective|since|around|about|during|over|for|earlier|later|early|late|mid|sometime|start of|of|the|coming|past)[ -])+/;

export function startOfDay(time: WallTime): WallTime {
  return Math.floor(time / DAY) * DAY;
}

export function endOf({ start, precision }: CalendarUnit): WallTime {
  return advance(start, precision, 0);
}

/** The unit that some lower-case words name, seen from `now`. Undefined if they name none, or could name two. */
export function unitOf(words: string, now: WallTime, direction: Direction): CalendarUnit | undefined {
  const bare = words.replace(LEAD_IN, "");
  const [, whole] = /^end of (.+)$/.exec(bare) ?? [];
  if (whole) {
    const unit = unitOf(whole.replace(/^(the )?(?=week|month|year)/, "this "), now, direction);
    return unit && { ...unit, start: endOf(unit) - DAY, precision: "day" };
  }
  const unit =
    relativeUnit(bare, now) ??
    namedMonth(bare, now, direction) ??
    dayOfMonth(bare, now, direction) ??
    parsedDay(
      words.replace(new RegExp(NAMED_DAY_PATTERN), (name) => NAMED_DAYS[name] ?? name),
      now,
      direction,
    );
  return unit && unit.start >= EARLIEST && unit.start < LATEST ? unit : undefined;
}

function relativeUnit(words: string, now: WallTime): CalendarUnit | undefined {
  if (/^[12]\d{3}$/.test(words)) return { start: Date.UTC(Number(words), 0), precision: "year", hasYear: true };
  const [, step = "", precision] = /^(last|this|next) (week|month|year)$/.exec(words) ?? [];
  if (precision !== "week" && precision !== "month" && precision !== "year") return undefined;
  const date = new Date(now);
  const monday = startOfDay(now) - ((date.getUTCDay() + 6) % 7) * DAY;
  const start =
    precision === "week" ? monday : Date.UTC(date.getUTCFullYear(), precision === "month" ? date.getUTCMonth() : 0);
  return { start: advance(start, precision, 0, STEPS[step]), precision, hasYear: true };
}

function namedMonth(words: string, now: WallTime, direction: Direction): CalendarUnit | undefined {
  const [, step, name, yearWords] = NAMED_MONTH.exec(words) ?? [];
  if (!name) return undefined;
  const month = SEASONS[name] ?? MONTHS.findIndex((month) => month.startsWith(name.slice(0, 3)));
  const year = new Date((yearWords ? relativeUnit(yearWords, now)?.start : undefined) ?? now).getUTCFullYear();
  const unit: CalendarUnit = { start: Date.UTC(year, month), precision: "month", hasYear: yearWords !== undefined };
  if (unit.hasYear) return unit;
  if (step === "last") return recurring(unit, "year", advance(now, "month", 0, name in SEASONS ? -3 : -1), "past");
  if (step === "next") return recurring(unit, "year", advance(now, "month", 0), "future");
  return recurring(unit, "year", now, step ? "nearest" : direction);
}

function dayOfMonth(words: string, now: WallTime, direction: Direction): CalendarUnit | undefined {
  const [, day] = /^(\d\d?)(?:st|nd|rd|th)$/.exec(words) ?? [];
  if (!day || Number(day) > 31) return undefined;
  const unit: CalendarUnit = {
    start: new Date(startOfDay(now)).setUTCDate(Number(day)),
    precision: "day",
    hasYear: true,
  };
  return recurring(unit, "month", now, direction);
}

function parsedDay(words: string, now: WallTime, direction: Direction): CalendarUnit | undefined {
  const [, first, second] = /(?<![\d/.-])(\d\d?)[/.-](\d\d?)(?!\d)/.exec(words) ?? [];
  if (Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second)) return undefined;

  const parsed = casual.parse(words, { instant: new Date(now), timezone: 0 })[0]?.start;
  if (!parsed) return undefined;
  const start = Date.UTC(parsed.get("year") ?? 0, (parsed.get("month") ?? 1) - 1, parsed.get("day") ?? 1);
  const [, counted] = /\b(month|year)s?\b/.exec(words) ?? [];
  if (counted) return { start, precision: "month", hasYear: true };

  const unit: CalendarUnit = { start, precision: "day", hasYear: parsed.isCertain("year") };
  if (unit.hasYear) return unit;
  if (parsed.isCertain("month")) return recurring(unit, "year", now, direction);
  const isBareWeekday = parsed.isCertain("weekday") && !/\b(last|next)\b/.test(words);
  return { ...(isBareWeekday ? recurring(unit, "week", now, direction) : unit), hasYear: true };
}

/** Of the times at which `unit` comes round, the last that has begun, the first that is not over, or the nearer. */
function recurring(unit: CalendarUnit, cycle: Precision, now: WallTime, direction: Direction): CalendarUnit {
  const turns = [-2, -1, 0, 1, 2].map((count) => ({ ...unit, start: advance(unit.start, cycle, 0, count) }));
  const past = turns.findLast(({ start }) => start <= now) ?? unit;
  const future = turns.find((turn) => endOf(turn) > now) ?? unit;
  if (direction === "nearest") return now - endOf(past) < future.start - now ? past : future;
  return direction === "past" ? past : future;
}

import { PREDICATES } from "../../predicates/index.js";
import { endOf, MONTH_PATTERN, startOfDay, unitOf } from "../english/calendar.js";
import type { LoggedClaim, StoredFact } from "../graph/index.js";
import { advance, DAY, dayOf, type Instant, MINUTE, NEVER, type Period } from "../timeline/index.js";

/** Whole days on the calendar of the note that gave them. */
export interface Days extends Period {
  /** Whether it is only known to fall somewhere within them. */
  readonly isVague: boolean;
}

const NAMES_MONTH = new RegExp(String.raw`\b${MONTH_PATTERN}\b|^\d{4}-\d\d-\d\d$`);

/** The date that is a fact's value, if its value is a date with a year. */
export function valueDays({ predicate, object, statedAt }: StoredFact): Days | undefined {
  if (PREDICATES[predicate].to === "date") {
    const from = Date.parse(object.key);
    const isMonth = object.key.length === 7;
    if (object.key.startsWith("--") || Number.isNaN(from)) return undefined;
    return { from: startOfDay(from), to: advance(startOfDay(from), isMonth ? "month" : "day", 0), isVague: isMonth };
  }
  const unit = predicate === "has_attribute" && NAMES_MONTH.test(object.key) && unitOf(object.key, statedAt, "future");
  return unit ? { from: unit.start, to: endOf(unit), isVague: unit.precision !== "day" } : undefined;
}

/** The date that a fact gives. A birthday is the next one. */
export function dateOf(fact: StoredFact, now: Instant): Days | undefined {
  return fact.predicate === "born_on" ? birthdayFrom(fact, now) : valueDays(fact);
}

/** The days on which a fact held. */
export function heldDays({ from, to }: StoredFact, claim: LoggedClaim | undefined): Days {
  const offset = (claim?.utcOffset ?? 0) * MINUTE;
  const isVague = (claim?.precision ?? "day") !== "day" && claim?.validTo === null;
  return { from: startOfDay(from + offset), to: to === NEVER ? NEVER : startOfDay(to + offset - 1) + DAY, isVague };
}

export function oneDay(time: Instant): Days {
  return { from: startOfDay(time), to: startOfDay(time) + DAY, isVague: false };
}

/** The first birthday on or after a day. One on 29 February falls on 1 March in other years. */
export function birthdayFrom({ object }: StoredFact, day: Instant): Days {
  const [month = 1, date = 1] = object.key.split("-").slice(-2).map(Number);
  const year = new Date(day).getUTCFullYear();
  const thisYear = Date.UTC(year, month - 1, date);
  return oneDay(thisYear >= startOfDay(day) ? thisYear : Date.UTC(year + 1, month - 1, date));
}

export function daysInWords({ from, to }: Period): string {
  return to - from <= DAY ? dayOf(from) : `${dayOf(from)} to ${dayOf(to - 1)}`;
}

/** A start is given no more exactly than its note gave it. */
export function startInWords(fact: StoredFact, claim: LoggedClaim | undefined): string {
  const day = dayOf(heldDays(fact, claim).from);
  const precision = claim?.validFrom === fact.from ? claim.precision : null;
  return precision === "year" || precision === "month" ? day.slice(0, precision === "year" ? 4 : 7) : day;
}

export function wholeUnits({ from, to }: Period, unit: "day" | "week" | "month" | "year"): number {
  if (unit === "day" || unit === "week") return Math.floor((to - from) / advance(0, unit, 0));
  const [first, last] = [new Date(from), new Date(to)];
  const months = (last.getUTCFullYear() - first.getUTCFullYear()) * 12 + last.getUTCMonth() - first.getUTCMonth();
  return Math.floor((months - Number(advance(from, "month", 0, months) > to)) / (unit === "year" ? 12 : 1));
}

/** In the unit that the question asks for, or else in the two largest that fit. */
export function lengthInWords(period: Period, question = ""): string {
  const unit = (["day", "week", "month", "year"] as const).find((name) => question.includes(`many ${name}s`));
  if (unit) return counted(wholeUnits(period, unit), unit);
  const months = wholeUnits(period, "month");
  if (months < 2) return counted(wholeUnits(period, "day"), "day");
  const parts = [
    months >= 12 && counted(Math.floor(months / 12), "year"),
    months % 12 > 0 && counted(months % 12, "month"),
  ];
  return parts.filter(Boolean).join(" and ");
}

function counted(count: number, unit: string): string {
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}

import { match } from "ts-pattern";

/** Milliseconds since 1970, UTC. */
export type Instant = number;

/** Half-open: `from` is in it and `to` is not. */
export interface Period {
  readonly from: Instant;
  readonly to: Instant;
}

export const BEGINNING: Instant = Date.parse("0001-01-01T00:00:00Z");
export const NEVER: Instant = Date.parse("+010000-01-01T00:00:00Z");

export const PRECISIONS = ["day", "week", "month", "year"] as const;
export type Precision = (typeof PRECISIONS)[number];

export const MINUTE = 60_000;
export const DAY = 86_400_000;

export function contains(period: Period, instant: Instant): boolean {
  return period.from <= instant && instant < period.to;
}

export function overlap(a: Period, b: Period): boolean {
  return a.from < b.to && b.from < a.to;
}

/** Calendar arithmetic, on the wall clock that is `utcOffset` minutes east of UTC. */
export function advance(instant: Instant, unit: Precision, utcOffset: number, count = 1): Instant {
  const wall = instant + utcOffset * MINUTE;
  const moved = match(unit)
    .with("day", () => wall + count * DAY)
    .with("week", () => wall + count * 7 * DAY)
    .with("month", () => addMonths(wall, count))
    .with("year", () => addMonths(wall, count * 12))
    .exhaustive();
  return moved - utcOffset * MINUTE;
}

function addMonths(instant: Instant, months: number): Instant {
  const date = new Date(instant);
  const day = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + months);
  // 31 January plus a month spills into March; step back to the last day of February.
  if (date.getUTCDate() !== day) date.setUTCDate(0);
  return date.getTime();
}

export function isoOf(instant: Instant): string {
  return new Date(instant).toISOString();
}

export function dayOf(instant: Instant): string {
  return isoOf(instant).slice(0, 10);
}

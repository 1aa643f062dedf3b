import { strict as chrono } from "chrono-node/en";
import { FactlineError } from "../index.js";
import { momentOf } from "../scope/fields.js";
import { quoted } from "./entry.js";

export type DateOrder = "dmy" | "mdy";

const LONGEST = 80;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)(?!\d)(.*)$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)(.*)$/;
const COMPACT = /^(\d{4})(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)(Z?))?$/;

/** The order that a date such as 25/03/2026 proves. */
export function orderShownBy(value: unknown): DateOrder | undefined {
  const [, first, , second] = YEAR_LAST.exec(tidy(value)) ?? [];
  if (Number(first) > 12 === Number(second) > 12) return undefined;
  return Number(first) > 12 ? "dmy" : "mdy";
}

export function isAmbiguous(value: unknown): boolean {
  const [, first, , second] = YEAR_LAST.exec(tidy(value)) ?? [];
  return Number(first) <= 12 && Number(second) <= 12 && Number(first) !== Number(second);
}

/** A date as people and spreadsheets write it, in ISO form. Its offset is kept, and none means UTC. */
export function isoDateOf(value: unknown, order?: DateOrder): string {
  if (!order && isAmbiguous(value)) {
    const message = `${quoted(value)} could have its day or its month first. Give --date-order dmy or --date-order mdy.`;
    throw new FactlineError("invalid_input", message);
  }
  const iso = dateIn(value, order);
  if (iso) return iso;
  const reading = order && YEAR_LAST.test(tidy(value)) ? ` in the order ${order}` : "";
  throw new FactlineError("invalid_input", `${quoted(value)} is not a date${reading}. Write it as 2026-03-04.`);
}

export function dateIn(value: unknown, order?: DateOrder): string | undefined {
  const iso = spelledOut(tidy(value), order ?? orderShownBy(value));
  if (!iso) return undefined;
  const { instant, utcOffset } = momentOf(iso);
  return Number.isNaN(instant) ? undefined : isoWithOffset(instant, utcOffset);
}

/** One spelling for each moment, so that a row's id does not depend on how its date was written. */
export function isoWithOffset(instant: number, utcOffset: number): string {
  const wall = new Date(instant + utcOffset * 60_000).toISOString();
  return utcOffset === 0 ? wall : `${wall.slice(0, -1)}${offsetText(utcOffset)}`;
}

function spelledOut(text: string, order: DateOrder | undefined): string | undefined {
  if (!Number.isNaN(momentOf(text).instant)) return text;
  const compact = COMPACT.exec(text);
  if (compact) {
    const [, year, month, day, hour = "00", minute = "00", second = "00"] = compact;
    return `${year}-${month}-${day}T${hour}:${minute}:${second}`;
  }
  if (/^\d+(\.\d+)?$/.test(text)) return fromNumber(Number(text));
  const yearFirst = YEAR_FIRST.exec(text);
  if (yearFirst) return fromParts(yearFirst[1], yearFirst[3], yearFirst[4], yearFirst[5]);
  const [, first, , second, year, rest] = YEAR_LAST.exec(text) ?? [];
  if (year) return order === "mdy" ? fromParts(year, first, second, rest) : fromParts(year, second, first, rest);
  return /\p{L}{3}/u.test(text) ? fromWords(text) : undefined;
}

/** A spreadsheet's count of days, or Unix time in seconds or milliseconds. Each range is 1973 to about 2100. */
function fromNumber(count: number): string | undefined {
  const iso = (instant: number): string => new Date(instant).toISOString();
  if (count > 26_000 && count < 74_000) return iso(SPREADSHEET_EPOCH + Math.round(count * 86_400) * 1000);
  if (count > 1e8 && count < 4.2e9) return iso(Math.round(count * 1000));
  return count > 1e11 && count < 4.2e12 ? iso(count) : undefined;
}

function fromParts(year = "", month = "", day = "", rest = ""): string | undefined {
  const century = year.length === 4 ? "" : Number(year) < 69 ? "20" : "19";
  const date = `${century}${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  if (rest === "") return date;
  const clock = fromWords(`1 January 2000 ${rest.replace(/^[T, ]+/, "")}`);
  return clock && date + clock.slice(date.length);
}

/** Only a whole date counts: "3 May" has no year, and "since 3 May 2026" has more to say. */
function fromWords(text: string): string | undefined {
  const [found] = chrono.parse(text);
  if (!found || found.end || !(["year", "month", "day"] as const).every((part) => found.start.isCertain(part))) return;
  if (!/^[\s,.]*(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[\s,.]*)?$/i.test(text.replace(found.text, ""))) return;
  const part = (name: Parameters<typeof found.start.get>[0]): number =>
    (found.start.isCertain(name) && found.start.get(name)) || 0;
  const wall = Date.UTC(part("year"), part("month") - 1, part("day"), part("hour"), part("minute"), part("second"));
  return `${new Date(wall + part("millisecond")).toISOString().slice(0, -1)}${offsetText(part("timezoneOffset"))}`;
}

function offsetText(minutes: number): string {
  return `${minutes < 0 ? "-" : "+"}${new Date(Math.abs(minutes) * 60_000).toISOString().slice(11, 16)}`;
}

function tidy(value: unknown): string {
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  return text.length > LONGEST ? "" : text.replace(/\s+/g, " ");
}

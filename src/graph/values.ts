import { DateTime, isDateTime } from "neo4j-driver";
import { type Instant, NEVER } from "../timeline/index.js";

/** An instant as a native `datetime` in UTC. The driver's own conversion would use this process's time zone. */
export function datetime(instant: Instant): DateTime<number> {
  const date = new Date(instant);
  return new DateTime(
    date.getUTCFullYear(),
    date.getUTCMonth() + 1,
    date.getUTCDate(),
    date.getUTCHours(),
    date.getUTCMinutes(),
    date.getUTCSeconds(),
    date.getUTCMilliseconds() * 1e6,
    0,
  );
}

/** Null for a time that is not given, and for an open end. */
export function optionalDatetime(instant: Instant | null | undefined): DateTime<number> | null {
  return instant === null || instant === undefined || instant === NEVER ? null : datetime(instant);
}

/** A result with each `datetime` in it turned into an instant. */
export function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(plain);
  if (isDateTime(value)) return value.toStandardDate().getTime();
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item)]));
}

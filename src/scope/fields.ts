import { inspect } from "node:util";
import { z } from "zod";
import { PREDICATE_NAMES } from "../../predicates/index.js";
import { FactlineError } from "../errors.js";
import { LIMITS } from "../limits.js";
import { BEGINNING, type Instant, keyOf, NEVER, SOURCES, topicOf } from "../timeline/index.js";

/** A `Date`, or ISO 8601 text. Text with no offset means UTC. */
export type Time = Date | string;

export interface CallOptions {
  signal?: AbortSignal;
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(?:Z|([+-]\d\d):?(\d\d)?)?)?$/i;

/** An instant, with the offset in minutes that it was written in. */
export interface Moment {
  readonly instant: Instant;
  readonly utcOffset: number;
}

export function momentOf(text: string): Moment {
  const [, day = "", clock = "00:00", hours = "+00", minutes = "00"] = ISO_TIME.exec(text) ?? [];
  const instant = isDay(day) ? Date.parse(`${day}T${clock}${hours}:${minutes}`) : Number.NaN;
  return { instant, utcOffset: Number(hours) * 60 + Number(`${hours[0]}${minutes}`) || 0 };
}

export function instantOf(text: string | null | undefined): Instant | undefined {
  return text ? momentOf(text).instant : undefined;
}

export function isDay(text: string): boolean {
  return z.regexes.date.test(text);
}

export function textOfDate(value: Time): string {
  return value instanceof Date ? (value.toJSON() ?? "Invalid Date") : value;
}

const isRealTime = (text: string): boolean => momentOf(text).instant >= BEGINNING && momentOf(text).instant < NEVER;

export const time = z.preprocess(
  textOfDate,
  z.string().refine(isRealTime, {
    error: ({ input }) =>
      `${quote(input)} is not a real date or time in ISO form, such as 2026-03-04 or 2026-03-04T09:30+01:00`,
  }),
);

/** A check that runs only if those before it passed, so that text past its limit is never looked into. */
function otherwise(error: string): z.core.$ZodCustomParams {
  return { error, when: ({ issues }) => issues.length === 0 };
}

export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength, `is longer than the limit of ${maxLength} characters`)
    .refine((value) => value.trim() !== "", otherwise("is empty"))
    .refine(
      (value) => !/\p{Surrogate}/u.test(value),
      otherwise("has half of a surrogate pair, so it is not valid Unicode"),
    );
}

export const name = text(LIMITS.nameLength)
  .refine((value) => /[^\s\p{Default_Ignorable_Code_Point}]/u.test(value), otherwise("has no visible character"))
  .refine(
    // One character can fold to eighteen, and an index key has only so much room.
    (value) => keyOf(value).length <= 2 * LIMITS.nameLength,
    otherwise("is too long once its characters are spelled out"),
  );

export const metadata = z.record(z.string(), z.unknown()).check(({ value, issues }) => {
  const maximum = LIMITS.metadataLength;
  if (!z.json().safeParse(value).success)
    issues.push({ code: "custom", input: value, message: "must hold only JSON values" });
  else if (JSON.stringify(value).length > maximum) {
    const message = `is longer than the limit of ${maximum} characters of JSON`;
    issues.push({ code: "too_big", origin: "string", maximum, input: value, message });
  }
});
export type Metadata = z.output<typeof metadata>;

const plainValue = z.union([z.string(), z.number(), z.boolean(), z.null()]);
export const metadataFilter = z.record(
  z.string(),
  z.union([plainValue, z.array(plainValue)], {
    error: "must be a text, a number, true, false, null or a list of those",
  }),
);

export const topic = name.refine((value) => topicOf(value) !== "", otherwise("has only dashes"));

/** Its length is checked first: by itself, zod would check every item of a list that is far too long. */
export function list<Item extends z.ZodType>(
  item: Item,
  { least = 0, most, of }: { least?: number; most: number; of: string },
): z.ZodType<z.output<Item>[], z.input<Item>[]> {
  const message = `has more than the limit of ${most} ${of}`;
  return z.preprocess((items: z.input<Item>[], context) => {
    if (Array.isArray(items) && items.length > most)
      context.issues.push({ code: "too_big", origin: "array", maximum: most, input: items, message });
    return items;
  }, z.array(item).min(least, "is empty").max(most));
}

/** A name, or a name with the key that keeps it apart from its namesakes. */
export const entity = z.union([name, z.strictObject({ name, key: name })], {
  error: ({ input }) => (input === undefined ? "is missing" : "must be a name, or { name, key }"),
});
export type EntityRef = z.input<typeof entity>;

export const predicate = z.enum(PREDICATE_NAMES, {
  error: ({ input }) =>
    `${input === undefined ? "is missing" : `${quote(input)} is not a predicate`}. Use one of ${PREDICATE_NAMES.join(", ")}`,
});

export const source = z.enum(SOURCES, {
  error: ({ input }) => `${quote(input)} is not a source. Use one of ${SOURCES.join(", ")}`,
});

export const paging = {
  limit: z
    .int()
    .min(1)
    .max(LIMITS.pageSize, `is more than the limit of ${LIMITS.pageSize}`)
    .optional()
    .describe("The most facts to return. Default: 1,000."),
  cursor: name.optional().describe("The cursor of the page before."),
};

/** Checks a call's argument, and names each field that is wrong. A `signal` beside the fields is left to the caller. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown, label = "argument"): z.output<Schema> {
  const result = schema.safeParse(withoutSignal(input), {
    error: (issue) => (issue.code === "invalid_type" && issue.input === undefined ? "is missing" : undefined),
  });
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, 5);
  const message = issues
    .map(({ path, message }) => `${shortened(z.core.toDotPath(path), 200) || label}: ${shortened(message, 600)}.`)
    .join(" ");
  const isPastLimit = issues.some((issue) => issue.code === "too_big" && ["string", "array"].includes(issue.origin));
  throw new FactlineError(isPastLimit ? "too_large" : "invalid_input", message);
}

function shortened(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

function withoutSignal(input: unknown): unknown {
  if (typeof input !== "object" || input === null || !("signal" in input)) return input;
  const { signal: _, ...fields } = input;
  return fields;
}

function quote(input: unknown): string {
  return JSON.stringify((typeof input === "string" ? input : inspect(input)).slice(0, 60));
}

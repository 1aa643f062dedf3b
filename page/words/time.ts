export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const YEAR = 365.25 * DAY;

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

type Time = string | number;

export interface Dated {
  validFrom: string;
  validTo: string | null;
}

export const isoOf = (time: Time): string => new Date(time).toISOString();
export const monthOf = (time: Time): string => MONTHS[new Date(time).getUTCMonth()] ?? "";
export const yearOf = (time: Time): number => new Date(time).getUTCFullYear();
export const dayInYear = (time: Time): string => `${new Date(time).getUTCDate()} ${monthOf(time)}`;
export const dayOf = (time: Time): string => `${dayInYear(time)} ${yearOf(time)}`;

/** To the second or, for telling apart what was recorded within one, to the millisecond. */
export function momentOf(time: Time, isExact = false): string {
  return `${dayOf(time)}, ${isoOf(time).slice(-13, isExact ? -1 : -5)} UTC`;
}

export const startOf = ({ validFrom }: Dated): number => Date.parse(validFrom);
export const endOf = ({ validTo }: Dated): number => (validTo === null ? Infinity : Date.parse(validTo));
export const isTimeless = ({ validFrom }: Dated): boolean => validFrom.startsWith("0001-");
export const holdsAt = (fact: Dated, at: number): boolean => startOf(fact) <= at && at < endOf(fact);

export function periodOf(fact: Dated): string {
  if (fact.validTo === null) return isTimeless(fact) ? "for all time" : `from ${dayOf(fact.validFrom)}`;
  return isTimeless(fact) ? `until ${dayOf(fact.validTo)}` : `${dayOf(fact.validFrom)} to ${dayOf(fact.validTo)}`;
}

/** The times that an answer is for. */
export function timesOf({ asOf, knownAt }: { asOf?: string; knownAt?: string }): string {
  const known = knownAt && `as known on ${momentOf(knownAt)}`;
  return [asOf && `as of ${dayOf(asOf)}`, known].filter(Boolean).join(", ") || "as of now";
}

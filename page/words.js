/** @import { Challenger, Fact } from "../src/index.js" */

const DAY = 86_400_000;
const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });
const clock = new Intl.DateTimeFormat("en-GB", { timeStyle: "short", timeZone: "UTC" });

/** @param {string} name A predicate or a source. */
export const spaced = (name) => name.replaceAll("_", " ");

/** @param {string | number} time */
export const dayText = (time) => day.format(new Date(time));

/** @param {string | number} time */
export function timeText(time) {
  const date = new Date(time);
  return date.getTime() % DAY === 0 ? dayText(time) : `${dayText(time)}, ${clock.format(date)} UTC`;
}

/** @param {Fact | Challenger} fact */
export const isTimeless = ({ validFrom }) => validFrom.startsWith("0001-");

/** @param {Fact | Challenger} fact */
export function periodText(fact) {
  const { validFrom, validTo } = fact;
  if (isTimeless(fact)) return validTo ? `until ${timeText(validTo)}` : "always";
  return validTo ? `${timeText(validFrom)} to ${timeText(validTo)}` : `from ${timeText(validFrom)}`;
}

/** @param {Fact | Challenger} fact */
export function factText({ subject, predicate, object, topic }) {
  return `${subject} ${spaced(predicate)} ${object}${topic ? ` (${topic})` : ""}`;
}

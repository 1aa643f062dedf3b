import { FactlineError } from "../errors.js";
import { MINUTE } from "../timeline/index.js";

/** An instant in ISO form, with the offset that a time zone has then. */
export function localTimeOf(instant: Date, timeZone: string): string {
  const [, sign = "+", hours = "00", minutes = "00"] = /([+-])(\d\d):(\d\d)/.exec(zoned(instant, timeZone)) ?? [];
  const offset = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes));
  return new Date(instant.getTime() + offset * MINUTE).toISOString().replace("Z", `${sign}${hours}:${minutes}`);
}

function zoned(instant: Date, timeZone: string): string {
  try {
    return instant.toLocaleString("en", { timeZone, timeZoneName: "longOffset" });
  } catch (cause) {
    const message = `timeZone: "${timeZone}" is not the name of a time zone, such as Europe/Oslo.`;
    throw new FactlineError("invalid_input", message, { cause });
  }
}

import { manualClock, openMemory } from "../support/open.js";

export const TODAY = "2025-12-01";

export const openToday = (options = {}, scopeOptions = undefined) =>
  openMemory({ clock: manualClock(TODAY), ...options }, scopeOptions);

/** A note that no model reads. Its claims are [subject, predicate, object, other fields]. */
export function tell(memory, eventTime: string, text: string, ...claims) {
  const supplied = claims.map(([subject, predicate, object, fields]) => ({ subject, predicate, object, ...fields }));
  return memory.remember({ text, eventTime, claims: supplied });
}

export const textsOf = ({ episodes }) => episodes.map(({ text }) => text);

import { expect, test } from "vitest";
import { isoDateOf } from "../../src/importers/dates.js";

test.each([
  "2025-03-14",
  "2025/3/14",
  "20250314",
  "14.03.2025",
  "3/14/25",
  "14 March 2025",
  "14-Mar-25",
  "Mar 14, 2025",
  "Friday, March 14th, 2025",
  "45730",
  1741910400,
  1741910400000,
])("%s is 14 March 2025", (spelling) => {
  expect(isoDateOf(spelling)).toBe("2025-03-14T00:00:00.000Z");
});

test.each([
  ["2025-03-14 21:30", "2025-03-14T21:30:00.000Z"],
  ["2025-03-14 21:30:05 UTC", "2025-03-14T21:30:05.000Z"],
  ["3/14/2025 9:30 PM", "2025-03-14T21:30:00.000Z"],
  ["2025-03-14T21:30+05:30", "2025-03-14T21:30:00.000+05:30"],
  ["2025-03-14 21:30:00 -0500", "2025-03-14T21:30:00.000-05:00"],
  ["Fri, 14 Mar 2025 21:30:00 +0100", "2025-03-14T21:30:00.000+01:00"],
  ["March 14, 2025 at 9:30pm", "2025-03-14T21:30:00.000Z"],
])("%s keeps its time and offset", (spelling, iso) => {
  expect(isoDateOf(spelling)).toBe(iso);
});

test.each([
  "2025-02-30",
  "14 March",
  "March 2025",
  "yesterday",
  "2025",
  "31/31/2025",
  "2025-03-14 or so",
  "since 14 March 2025",
])("%s is refused", (spelling) => {
  expect(() => isoDateOf(spelling)).toThrow(/is not a date/);
});

test("an order that is given is never overruled", () => {
  expect(() => isoDateOf("14/03/2025", "mdy")).toThrow(/in the order mdy/);
});

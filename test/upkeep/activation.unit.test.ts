import { expect, test } from "vitest";
import { ARCHIVE_THRESHOLD, activationOf } from "../../src/activation.js";
import { DAY } from "../../src/timeline/index.js";

const unused = { id: "a", recordedAt: 0, usage: null };
const usedOn = (days: number[]) => ({
  ...unused,
  usage: { uses: days.length, firstUsedAt: Math.min(...days) * DAY, lastUsedAt: Math.max(...days) * DAY },
});

test("a memory that nobody uses starts at 0, and falls under the threshold after half a year", () => {
  expect(activationOf(unused, 0)).toBe(0);
  expect(activationOf(unused, 170 * DAY)).toBeGreaterThan(ARCHIVE_THRESHOLD);
  expect(activationOf(unused, 190 * DAY)).toBeLessThan(ARCHIVE_THRESHOLD);
});

test("uses, their recency and corroboration raise it, and doubt lowers it", () => {
  const at = (trace, doubted?) => activationOf(trace, 100 * DAY, doubted);
  const rising = [at(unused, true), at(unused), at(usedOn([10])), at(usedOn([90])), at(usedOn([10, 90]))];
  expect(new Set(rising).size).toBe(5);
  expect(rising).toEqual(rising.toSorted((a, b) => a - b));
  expect(at({ ...unused, notes: 2 })).toBeGreaterThan(at(unused));
});

test("three numbers stay close to ACT-R's sum over every use", () => {
  const days = Array.from({ length: 50 }, (_, week) => 7 * (week + 1));
  const exact = Math.log([0, ...days].reduce((sum, day) => sum + (1 + 365 - day) ** -0.5, 0));
  expect(activationOf(usedOn(days), 365 * DAY)).toBeCloseTo(exact, 1);
});

test("a clock that steps back gives a finite activation", () => {
  expect(activationOf(usedOn([10, 20]), -DAY)).toBeCloseTo(Math.log(3));
});

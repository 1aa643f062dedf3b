import { expect, test } from "vitest";
import { isWhole } from "../../bench/stress/traffic.js";
import { ACCOUNT_SLOTS } from "../../bench/stress/workload.js";
import type { Fact } from "../../src/index.js";

const period = (object: string, validFrom: string, validTo: string | null = null) =>
  ACCOUNT_SLOTS.map((predicate) => ({ predicate, object, validFrom, validTo }) as Fact);
const [closed, open] = [period("Basic", "2020", "2021"), period("Plus", "2021")];

test("a reader accepts an account whose slots tell one unbroken story", () => {
  expect(isWhole([...closed, ...open])).toBe(true);
});

test.each([
  ["no value", []],
  ["the old value closed and no new one", closed],
  ["the new value beside the old", [...period("Basic", "2020"), ...open]],
  ["one slot written and the other not", [open[0], period("Basic", "2020")[1]]],
])("a reader who finds %s has seen half a write", (_, facts) => {
  expect(isWhole(facts)).toBe(false);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { birthDateOf, datingOf, directionOf, openingDateOf, scheduledDateOf } from "../../src/english/dates.js";
import { SEED } from "../support/claims.js";

const wednesday = { eventTime: Date.parse("2025-06-18T10:00Z"), utcOffset: 0 };
const dayOf = (instant) => (instant === null || instant === undefined ? null : new Date(instant).toJSON().slice(0, 10));

test.each([
  ["I resigned yesterday", "yesterday", "2025-06-17", null],
  ["We moved last March", "last March", "2025-03-01", null],
  ["We moved in August", "in August", "2024-08-01", null],
  ["We are moving in August", "in August", "2025-08-01", null],
  ["She joined last week", "last week", "2025-06-09", null],
  ["She joined on Monday", "on Monday", "2025-06-16", null],
  ["She starts on Monday", "on Monday", "2025-06-23", null],
  ["He left two months ago", "two months ago", "2025-04-18", null],
  ["I have lived here since 2019", "since 2019", "2019-01-01", null],
  ["I have lived here for three years", "for three years", "2022-06-18", null],
  ["I am going from 7 to 17 August", "from 7 to 17 August", "2025-08-07", "2025-08-18"],
  ["I am going from 28 December to 3 January", "from 28 December to 3 January", "2025-12-28", "2026-01-04"],
  ["He worked there from 2015 to 2018", "from 2015 to 2018", "2015-01-01", "2019-01-01"],
  ["I am staying until Friday", "until Friday", null, "2025-06-21"],
])("%s", (sentence, phrase, from, to) => {
  const dating = datingOf(phrase, directionOf(sentence, phrase), wednesday);
  expect([dayOf(dating.validFrom), dayOf(dating.validTo)]).toEqual([from, to]);
});

test("a day is the note's own day, not UTC's", () => {
  const auckland = { eventTime: Date.parse("2025-06-18T00:30+12:00"), utcOffset: 720 };
  expect(datingOf("yesterday", "past", auckland).validFrom).toBe(Date.parse("2025-06-17T00:00+12:00"));
});

test.each(["on 3/4", "after the merger", "a while back"])("%s is not guessed at", (phrase) => {
  expect(datingOf(phrase, "past", wednesday)).toBeUndefined();
});

test("a birthday with no year is given none, and an event falls on the next such day", () => {
  expect(birthDateOf("4 March", wednesday)).toBe("--03-04");
  expect(birthDateOf("March 4th, 1990", wednesday)).toBe("1990-03-04");
  expect(scheduledDateOf("5 May", "The audit was moved to 5 May.", wednesday)).toBe("2026-05-05");
});

test("a note that opens with its own date takes it", () => {
  expect(dayOf(openingDateOf("Notes from 3 May: they like the new plan.", wednesday))).toBe("2025-05-03");
  expect(openingDateOf("May Okafor is the new contact.", wednesday)).toBeUndefined();
});

test("any phrase gives no period, or a real one", () => {
  const words =
    "from to until since for last next this of the end a few 0 3 31st 99 999 2019 9999 0000 3/4 13/13 2025-02-30 - – , days years months weeks ago may feb winter friday yesterday now";
  const phrases = fc.array(fc.oneof(fc.constantFrom(...words.split(" ")), fc.string({ maxLength: 3 })), {
    maxLength: 6,
  });
  fc.assert(
    fc.property(phrases, fc.constantFrom("past", "future", "nearest"), (parts, direction) => {
      const phrase = parts.join(" ");
      const { validFrom = null, validTo = null } = datingOf(phrase, direction, wednesday) ?? {};
      for (const end of [validFrom, validTo]) if (end !== null) expect(new Date(end).toJSON()).toMatch(/^\d{4}-/);
      if (validFrom !== null && validTo !== null) expect(validTo).toBeGreaterThan(validFrom);
      expect(birthDateOf(phrase, wednesday) ?? "--01-01").toMatch(/^(\d{4}|-)-\d\d-\d\d$/);
      expect(scheduledDateOf(phrase, "", wednesday) ?? "2025-01").toMatch(/^\d{4}-\d\d(-\d\d)?$/);
      expect(openingDateOf(phrase, wednesday) ?? 0).toBeLessThan(wednesday.eventTime);
    }),
    {
      seed: SEED,
      numRuns: 3000,
      examples: [
        [["9999", "years", "ago"], "past"],
        [["from", "2019", "to", "9999"], "past"],
      ],
    },
  );
});

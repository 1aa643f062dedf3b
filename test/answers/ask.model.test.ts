import { expect, inject, test } from "vitest";
import { manualClock, openMemory } from "../support/open.js";

const NOTES = [
  ["2024-11-20", "I went to Lisbon in October 2024."],
  ["2025-01-08", "My sister Maren was born on September 14, 1991."],
  ["2025-02-11", "My other sister, Tilde, was born on October 2, 1995."],
  ["2025-03-03", "My brother Osk's birthday is on 21 July."],
  ["2025-06-15", "I'm travelling to Kyoto from August 9 to August 19."],
  ["2025-06-20", "The housewarming is on 20 September."],
  ["2025-06-21", "Maren works at Corvale."],
];

const QUESTIONS = [
  ["Is my brother's birthday before or after my trip?", ["before"]],
  ["does Tilde's birthday come before or after my holiday", ["after"]],
  ["Will my Kyoto trip be before or after the housewarming?", ["before"]],
  ["Is the housewarming before or after my sisters' birthdays?", ["after", "before"]],
  ["Who is older, Maren or Tilde?", ["Maren"]],
  ["Where does my sister Maren work?", ["Corvale"]],
] as const;

test("from raw notes, the embedded reader sets each next birthday against the coming trip", {
  timeout: 180_000,
}, async () => {
  const memory = await openMemory({ ...inject("models"), clock: manualClock("2025-07-10T12:00Z") });
  for (const [eventTime, text] of NOTES) await memory.remember({ text, eventTime });

  const { answer, method, notes } = await memory.ask("Is my sister's birthday before or after my trip?");
  expect(answer).toMatch(/^After, for both\./);
  for (const date of ["2025-09-14", "2025-10-02", "2025-08-09"]) expect(answer).toContain(date);
  expect(method).toBe("query");
  expect(notes.map(({ text }) => text).sort()).toEqual([NOTES[4][1], NOTES[2][1], NOTES[1][1]]);

  for (const [question, values] of QUESTIONS) {
    const reply = await memory.ask(question);
    expect.soft(reply.values.toSorted(), `${question} ${reply.answer}`).toEqual(values);
  }
});

import { expect, test } from "vitest";
import { DAY } from "../../src/timeline/index.js";
import { objectsOf } from "../support/open.js";
import { openToday, tell, textsOf } from "./support.js";

/** More than either search returns. */
const MANY = 55;
const dayOf = (index) => new Date(Date.parse("2025-01-01") + index * 4 * DAY).toISOString();

test("of many like notes that gave no fact, the latest is given, or those of the period that is asked about", async () => {
  const memory = await openToday();
  for (let index = 0; index < MANY; index++) await tell(memory, dayOf(index), `The meter reads ${1000 + index}.`);

  const latest = await memory.recall("What does the meter read?", { limit: 5 });
  expect(textsOf(latest).at(-1)).toBe("The meter reads 1054.");
  const inAugust = await memory.recall("What did the meter read in August?", { limit: 2 });
  expect(textsOf(inAugust)).toEqual(["The meter reads 1053.", "The meter reads 1054."]);
});

test("a question that names only a period gets that period's notes", async () => {
  const memory = await openToday();
  await tell(memory, "2025-11-10", "The boiler broke.");
  await tell(memory, "2025-11-26", "Oriel came to stay.");
  expect(textsOf(await memory.recall("Anything new last week?"))).toEqual(["Oriel came to stay."]);
});

test("outdated notes do not crowd out one that still holds", async () => {
  const memory = await openToday();
  await tell(memory, "2024-12-01", "Any rota question goes to the desk by the lifts on the second floor.");
  for (let index = 0; index < MANY; index++) {
    const object = `Crew ${100 + index}`;
    await tell(memory, dayOf(index), `Rota: ${object}.`, ["Ops", "has_attribute", object, { topic: "rota" }]);
  }
  const recalled = await memory.recall("rota");
  expect(objectsOf(recalled)).toEqual(["Crew 154"]);
  expect(textsOf(recalled)).toEqual([expect.stringContaining("desk"), "Rota: Crew 154."]);
  expect(recalled.withheld).toBe(MANY - 1);
});

test("a note that was repeated many times is given once, beside the others", async () => {
  const memory = await openToday();
  await tell(memory, "2024-12-01", "The gate sticks in wet weather, so lift it by the handle.");
  for (let index = 0; index < MANY; index++) await tell(memory, dayOf(index), "Lock the gate.");
  await memory.consolidate();
  const { context, episodes } = await memory.recall("gate");
  expect(episodes.map(({ repeats }) => repeats)).toEqual([0, MANY - 1]);
  expect(context).toContain(`(said ${MANY} times): Lock the gate.`);
});

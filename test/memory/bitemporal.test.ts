import { expect, test } from "vitest";
import { manualClock, objectsOf, openMemory } from "../support/open.js";
import { periodsOf } from "./support/results.js";

/** Corrections to who held a berth, in the manner of SQL:2011's `FOR PORTION OF`, with the history after each. */
const REGISTER = [
  { claim: { object: "Aster", validFrom: "2010-03-01" }, history: ["Aster 2010-03-01.."] },
  {
    claim: { object: "Brine", validFrom: "2012-06-01" },
    history: ["Aster 2010-03-01..2012-06-01", "Brine 2012-06-01.."],
  },
  {
    claim: { stance: "ended", validFrom: "2015-01-01" },
    history: ["Aster 2010-03-01..2012-06-01", "Brine 2012-06-01..2015-01-01"],
  },
  {
    claim: { object: "Aster", validFrom: "2009-01-01", validTo: "2010-03-01" },
    history: ["Aster 2009-01-01..2012-06-01", "Brine 2012-06-01..2015-01-01"],
  },
  {
    claim: { object: "Brine", validFrom: "2011-09-01", validTo: "2012-06-01" },
    history: ["Aster 2009-01-01..2011-09-01", "Brine 2011-09-01..2015-01-01"],
  },
  {
    claim: { object: "Cockle", validFrom: "2016-01-01", validTo: "2017-01-01" },
    history: ["Aster 2009-01-01..2011-09-01", "Brine 2011-09-01..2015-01-01", "Cockle 2016-01-01..2017-01-01"],
  },
  {
    claim: { object: "Cockle", stance: "never" },
    history: ["Aster 2009-01-01..2011-09-01", "Brine 2011-09-01..2015-01-01"],
  },
];

test("a register that is corrected day by day answers on both time axes", async () => {
  const clock = manualClock("2020-01-01");
  const memory = await openMemory({ clock });
  const slot = { subject: "Berth 9", predicate: "has_attribute", topic: "holder" } as const;
  for (const [index, { claim, history }] of REGISTER.entries()) {
    clock.set(`2020-01-0${index + 1}`);
    await memory.assert({ ...slot, ...claim, ongoing: true });
    expect(periodsOf(await memory.history(slot))).toEqual(history);
  }

  clock.set("2021-01-01");
  for (const [index, { history }] of REGISTER.entries()) {
    const knownAt = `2020-01-0${index + 1}T12:00`;
    expect(periodsOf(await memory.history({ ...slot, knownAt }))).toEqual(history);
    for (const asOf of ["2008-12-31", "2009-01-01", "2011-09-01", "2012-06-01", "2015-01-01", "2016-06-01"]) {
      const held = history
        .map((period) => period.split(/ |\.\./))
        .filter(([, from, to]) => from <= asOf && (!to || asOf < to));
      expect(objectsOf(await memory.current({ ...slot, asOf, knownAt }))).toEqual(held.map(([holder]) => holder));
    }
  }
});

test("an old event is valid from then, and known from today", async () => {
  const memory = await openMemory({ clock: manualClock("2026-03-10") });
  await memory.assert({ subject: "Corwin", predicate: "works_at", object: "Aldersea", eventTime: "2021-05-03" });
  expect((await memory.current()).facts).toMatchObject([
    { validFrom: "2021-05-03T00:00:00.000Z", recordedAt: "2026-03-10T00:00:00.000Z" },
  ]);
  expect((await memory.current({ knownAt: "2026-03-03" })).status).toBe("not_found");
});

test("a value can become true again", async () => {
  const memory = await openMemory();
  for (const [object, eventTime] of [
    ["Basic", "2025-01-01"],
    ["Plus", "2025-04-01"],
    ["Basic", "2025-08-01"],
  ])
    await memory.assert({ subject: "Sunniva", predicate: "subscribes_to", object, eventTime });
  expect(periodsOf(await memory.history({ topic: "plan" }))).toEqual([
    "Basic 2025-01-01..2025-04-01",
    "Plus 2025-04-01..2025-08-01",
    "Basic 2025-08-01..",
  ]);
  expect(objectsOf(await memory.current({ asOf: "2025-05-01" }))).toEqual(["Plus"]);
  expect(objectsOf(await memory.current())).toEqual(["Basic"]);
});

test("a plan becomes current when its day comes, with no write", async () => {
  const clock = manualClock("2026-01-01");
  const memory = await openMemory({ clock });
  await memory.assert({ subject: "Edda", predicate: "located_in", object: "Marrow" });
  const move = await memory.assert({
    subject: "Edda",
    predicate: "located_in",
    object: "Vell",
    validFrom: "2026-06-01",
  });
  expect(move.claims).toMatchObject([{ outcome: "accepted", reason: "planned: holds from 2026-06-01" }]);
  expect(objectsOf(await memory.history({ status: "planned" }))).toEqual(["Vell"]);
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["Marrow"]);
  clock.set("2026-06-01");
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["Vell"]);
});

test("record time goes forward when the clock steps back", async () => {
  const clock = manualClock("2026-05-01");
  const memory = await openMemory({ clock });
  await memory.assert({ subject: "Edda", predicate: "located_in", object: "Marrow" });
  clock.set("2026-04-01");
  const { recordedAt } = await memory.assert({ subject: "Edda", predicate: "located_in", object: "Vell" });
  expect(recordedAt).toBe("2026-05-01T00:00:00.001Z");
  expect(objectsOf(await memory.history({ subject: "Edda" }))).toEqual(["Vell", "Marrow"]);
});

test("times go in with any offset, and come out in UTC from year 1 to year 9999", async () => {
  const memory = await openMemory();
  const owns = (object, validFrom) => ({ subject: "Edda", predicate: "owns", object, validFrom }) as const;
  await memory.assert([
    owns("urn", "0001-01-01"),
    owns("coin", "0050-06-01T00:00:00.250Z"),
    owns("boat", "2025-01-01T00:30+05:30"),
    owns("kite", new Date("2025-02-03T04:05:06.789Z")),
    owns("ship", "9999-12-31"),
  ]);
  expect((await memory.history()).facts.map(({ validFrom }) => validFrom)).toEqual([
    "0001-01-01T00:00:00.000Z",
    "0050-06-01T00:00:00.250Z",
    "2024-12-31T19:00:00.000Z",
    "2025-02-03T04:05:06.789Z",
    "9999-12-31T00:00:00.000Z",
  ]);
});

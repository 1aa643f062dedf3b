import { expect, test } from "vitest";
import { manualClock, openMemory } from "../support/open.js";

test("on a clock that stands still, calls that wait for the lock never repeat or rewind a record time", async () => {
  const start = "2026-01-01T00:00:00.000Z";
  const memory = await openMemory({ clock: manualClock(start) });
  const write = (index: number) => memory.assert({ subject: `Dock ${index}`, predicate: "located_in", object: "Vell" });
  const read = (index: number) => (index % 2 ? memory.current({ subject: "Dock 0" }) : memory.status());

  const indexes = [...Array(20).keys()];
  const calls = await Promise.all(indexes.map((index) => Promise.all([write(index), read(index)])));
  const ticks = calls.map(([{ recordedAt }]) => Date.parse(recordedAt) - Date.parse(start));
  expect(ticks.sort((a, b) => a - b)).toEqual(indexes);
});

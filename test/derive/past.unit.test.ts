import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { versionsOf } from "../../src/derive/past.js";
import { fingerprintOf } from "../../src/graph/belief-rows.js";
import { timeline } from "../../src/timeline/index.js";
import { claimOf, day, longSlotInputs, SEED } from "../support/claims.js";

vi.mock("../../src/timeline/timeline.js", { spy: true });

const logOf = (inputs) => inputs.map((input, index) => ({ ...claimOf(input), recordedAt: index, retractedAt: null }));

test("at each record time, the short cuts through a long slot give what a whole replay gives", () => {
  const property = fc.property(longSlotInputs(70), (inputs) => {
    const log = logOf(inputs);
    const versions = versionsOf("", log, []);
    for (const time of [30, 45, 60, log.length - 1]) {
      const held = versions.filter(
        ({ recordedAt, recordedUntil }) => recordedAt <= time && (recordedUntil ?? Infinity) > time,
      );
      const replayed = timeline("", log.slice(0, time + 1)).beliefs;
      expect(held.map(fingerprintOf).sort()).toEqual(replayed.map(fingerprintOf).sort());
    }
  });
  fc.assert(property, { seed: SEED, numRuns: Number(process.env.FACTLINE_PROPERTY_RUNS ?? 8), endOnFailure: true });
});

test("no step through a slot of late inferences looks at more than a claim's neighbours", () => {
  const slot = { subject: "Ann", predicate: "works_at", source: "agent_inference" };
  const inputs = Array.from({ length: 200 }, (_, n) => ({
    ...slot,
    object: `firm ${n}`,
    eventTime: day((n * 37) % 200),
  }));
  vi.mocked(timeline).mockClear();
  versionsOf("", logOf(inputs), []);
  expect(Math.max(...vi.mocked(timeline).mock.calls.map(([, claims]) => claims.length))).toBe(25);
});

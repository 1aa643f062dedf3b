import fc from "fast-check";
import { expect, test } from "vitest";
import { longSlotInputs, SEED } from "../support/claims.js";
import { newScope, open } from "../support/open.js";

test("late, dated and inferred claims on a long slot give, one by one, what they give all at once", async () => {
  const factline = await open();
  const beliefsOf = async (memory) => {
    const periods = [...(await memory.history()).facts, ...(await memory.current()).challengers];
    return periods.map(({ id, recordedAt, ...rest }) => JSON.stringify(rest)).sort();
  };
  const property = fc.asyncProperty(longSlotInputs(50), async (inputs) => {
    const [stepwise, whole] = [factline.scope(newScope()), factline.scope(newScope())];
    for (const input of inputs) await stepwise.assert(input);
    await whole.assertEach(inputs);
    expect(await beliefsOf(stepwise)).toEqual(await beliefsOf(whole));
    expect(await stepwise.rebuild({ dryRun: true })).toEqual({ missing: 0, unfounded: 0 });
  });
  await fc.assert(property, { seed: SEED, numRuns: 2, endOnFailure: true });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY } from "../../src/timeline/index.js";
import { SEED } from "../support/claims.js";
import { manualClock, newScope, open } from "../support/open.js";
import { answers, exported, INTACT, notesAndOne } from "./support.js";

const runs = { seed: SEED, numRuns: Number(process.env.FACTLINE_TEST_RUNS ?? 6), endOnFailure: true };
const timeout = 60_000 + 30_000 * runs.numRuns;
const recordTime = (step: number) => new Date(Date.UTC(2025, 0, 1) + step * DAY).toISOString();

/** Writes each note on a day of its own, so that two scopes get the same record times. */
async function rig() {
  const clock = manualClock(recordTime(0));
  const factline = await open({ clock });
  async function memoryOf(notes, except?: string) {
    const memory = factline.scope(newScope());
    for (const [step, note] of notes.entries()) {
      clock.set(recordTime(step));
      if (note.noteId !== except) await memory.assert(note);
    }
    clock.set(recordTime(10));
    return memory;
  }
  return { clock, factline, memoryOf };
}

const namePairs = fc.constantFrom(
  { from: "Bo", to: "Ann" },
  { from: "Ann", to: "Bo" },
  { from: "Cy", to: "Di" },
  { from: "Eli", to: "Ann" },
  { from: "two", to: "one", kind: "topic" as const },
);

/** False if the notes use neither name. */
const tryAlias = (memory, names) =>
  memory.alias(names).then(
    () => true,
    (error) => (error.code === "not_found" ? false : Promise.reject(error)),
  );

test("retracting a note gives the facts of a memory that never had it, and keeps the old belief", {
  timeout,
}, async () => {
  const { memoryOf } = await rig();
  const property = fc.asyncProperty(notesAndOne, async ({ notes, one }) => {
    const [memory, without] = [await memoryOf(notes), await memoryOf(notes, one)];
    const before = await answers(memory);
    await memory.retract({ noteId: one });

    expect(await answers(memory, { without: ["recordedAt"] })).toEqual(
      await answers(without, { without: ["recordedAt"] }),
    );
    expect(await answers(memory, { knownAt: recordTime(9) })).toEqual(before);
    expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
  });
  await fc.assert(property, runs);
});

test("erasing a note gives a memory that never had it, at every knownAt", { timeout }, async () => {
  const { memoryOf } = await rig();
  const property = fc.asyncProperty(notesAndOne, async ({ notes, one }) => {
    const [memory, without] = [await memoryOf(notes), await memoryOf(notes, one)];
    await memory.erase({ noteId: one });

    for (const knownAt of [undefined, recordTime(1), recordTime(3)])
      expect(await answers(memory, { knownAt })).toEqual(await answers(without, { knownAt }));
    const afterHeader = async (own) => (await exported(own)).split("\n").slice(1);
    expect(await afterHeader(memory)).toEqual(await afterHeader(without));
    expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
  });
  await fc.assert(property, { ...runs, seed: SEED + 1 });
});

test("alias then unalias changes no answer", { timeout }, async () => {
  const { memoryOf } = await rig();
  const property = fc.asyncProperty(notesAndOne, namePairs, async ({ notes }, names) => {
    const memory = await memoryOf(notes);
    const before = await answers(memory, { without: ["recordedAt"] });
    fc.pre(await tryAlias(memory, names));
    await memory.unalias(names);

    expect(await answers(memory, { without: ["recordedAt"] })).toEqual(before);
    expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
  });
  await fc.assert(property, { ...runs, seed: SEED + 2 });
});

test("export then restore changes no answer, at any knownAt", { timeout }, async () => {
  const { clock, factline, memoryOf } = await rig();
  const property = fc.asyncProperty(notesAndOne, namePairs, async ({ notes, one }, names) => {
    const memory = await memoryOf(notes);
    await tryAlias(memory, names);
    clock.set(recordTime(12));
    await memory.retract({ noteId: one });
    const copy = factline.scope(newScope());
    await copy.restore(memory.export());

    for (const knownAt of [undefined, recordTime(2), recordTime(11)])
      expect(await answers(copy, { knownAt })).toEqual(await answers(memory, { knownAt }));
  });
  await fc.assert(property, { ...runs, seed: SEED + 3 });
});

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { claimInputs, SEED } from "../support/claims.js";
import { newScope, objectsOf, open, openMemory, runCypher } from "../support/open.js";
import { answers, INTACT } from "./support.js";

// Each topic and each object is a part of its own, as if every subject had thousands.
vi.mock("../../src/derive/parts.js", async (original) => {
  const parts = await original();
  return { ...parts, partsOfScope: (tx) => parts.partsOfScope(tx, 1) };
});

test("a scope that is rebuilt in the smallest parts is the one that its writes made", async () => {
  const factline = await open();
  const property = fc.asyncProperty(claimInputs(14), async (claims) => {
    const [memory, copy] = [factline.scope(newScope()), factline.scope(newScope())];
    for (const claim of claims) await memory.assert(claim);
    expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
    await copy.restore(memory.export());
    expect(await answers(copy)).toEqual(await answers(memory));
  });
  await fc.assert(property, { seed: SEED, numRuns: Number(process.env.FACTLINE_TEST_RUNS ?? 4), endOnFailure: true });
});

test("parts keep joined names together, and find an edge that no claim calls for", async () => {
  const memory = await openMemory();
  const subject = "Edda";
  await memory.assert([
    { subject, predicate: "likes", object: "Vell", eventTime: "2024-01-01" },
    { subject, predicate: "likes", object: "Karn", eventTime: "2024-01-01" },
    { subject: "Ed", predicate: "dislikes", object: "Vell Town", eventTime: "2024-02-01" },
    { subject, predicate: "subscribes_to", object: "Gold", eventTime: "2024-01-01" },
    { subject, predicate: "subscribes_to", object: "Silver", eventTime: "2024-02-01" },
  ]);
  await memory.alias({ from: "Vell Town", to: "Vell" });
  await memory.alias({ from: "Ed", to: subject });
  expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);

  await runCypher(
    "MATCH (a:Entity {scope: $scope, key: 'edda'}) CREATE (a)-[:LIKES]->(:Entity {scope: $scope, key: 'x', name: 'X'})",
    { scope: memory.scope },
  );
  expect(await memory.rebuild()).toEqual({ missing: 0, unfounded: 1 });
  expect(objectsOf(await memory.current({ subject })).sort()).toEqual(["Karn", "Silver", "Vell"]);
});

test("review sees every fact of a subject that takes several reads", async () => {
  const memory = await openMemory();
  const guess = { subject: "Edda", predicate: "likes", source: "agent_inference", confidence: 0.2 } as const;
  for (const first of [0, 700, 1400])
    await memory.assert(Array.from({ length: 700 }, (_, n) => ({ ...guess, object: `${first + n}` })));
  expect((await memory.review({ kind: "low_confidence" })).total).toBe(2100);
});

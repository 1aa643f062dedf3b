import { expect, test } from "vitest";
import { newScope, open } from "../support/open.js";
import { PickyEmbeddings, readingBy, ScriptedModel } from "../support/scripted.js";
import { range, resolvers } from "./support/results.js";

test("attempts are counted, wait ever longer and end, and `retry` makes one more", async () => {
  const model = new ScriptedModel(() => Promise.reject(new Error("down")));
  const factline = await open({ model });
  const memory = factline.scope(newScope());
  const { scope } = memory;
  await memory.remember({ text: "Edda moved." });
  for (const _ of range(3)) await factline.work({ scope, retry: "due" });
  const [waiting] = (await memory.status()).failures;
  expect(waiting.attempts).toBe(2);
  expect(Date.parse(waiting.retryAt)).toBeGreaterThan(Date.now());

  for (const _ of range(9)) await factline.work({ scope });
  expect(model.prompts).toHaveLength(8);
  expect(await memory.status()).toMatchObject({ givenUp: { notes: 1 }, failures: [{ attempts: 8, retryAt: null }] });
  model.reply = readingBy({});
  expect(await factline.work({ scope, retry: true })).toMatchObject({ read: 1 });
});

test("a text with no usable vector is given up by itself, and embedding does not wait for a hung reader", async () => {
  const [embeddings, hang] = [new PickyEmbeddings("Note 1."), resolvers()];
  const factline = await open({ embeddings, model: new ScriptedModel(() => hang.promise) });
  const memory = factline.scope(newScope());
  for (const n of range(3)) await memory.remember({ text: `Note ${n}.`, wait: false });
  const working = factline.work({ scope: memory.scope });
  const counts = { awaitingEmbedding: 0, givenUp: { embeddings: 1 }, notes: { pending: 3 } };
  await expect.poll(() => memory.status(), { timeout: 30_000 }).toMatchObject(counts);
  hang.resolve({ claims: [] });
  expect(await working).toMatchObject({
    read: 3,
    embedded: 2,
    warnings: [expect.stringContaining("without a vector")],
  });

  embeddings.refused = undefined;
  expect(await factline.work({ scope: memory.scope, retry: true })).toMatchObject({ embedded: 1, warnings: [] });
});

test("a model has at most four calls in flight", async () => {
  const gate = resolvers();
  const model = new ScriptedModel(() => gate.promise);
  const memory = (await open({ model })).scope(newScope());
  const all = Promise.all(range(7).map((n) => memory.remember({ text: `Note ${n}.` })));
  await expect.poll(() => memory.status(), { timeout: 30_000 }).toMatchObject({ episodes: 7, awaitingEmbedding: 0 });
  await expect.poll(() => model.prompts.length).toBe(4);
  gate.resolve({ claims: [] });
  expect((await all).map(({ state }) => state)).toEqual(Array(7).fill("read"));
});

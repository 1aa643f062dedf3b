import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { Connection } from "../../src/graph/index.js";
import { fakeOllama } from "../support/fake-ollama.js";
import { newScope, objectsOf, open, openMemory } from "../support/open.js";
import { readingBy, ScriptedModel } from "../support/scripted.js";
import { anotherProcess } from "./support/another-process.js";
import { range } from "./support/results.js";

const home = (object: string) => ({ subject: "Perrin", predicate: "located_in", object }) as const;
const slot = { subject: "Perrin", predicate: "located_in" } as const;

/** Lets `interfere` act when each transaction has done its work, before it commits. */
function beforeCommit(interfere: () => unknown) {
  const { transaction } = Connection.prototype;
  const spy = vi.spyOn(Connection.prototype, "transaction").mockImplementation(function (work, ...rest) {
    const interfering = async (...tools) => {
      const result = await work(...tools);
      await interfere();
      return result;
    };
    return transaction.call(this, interfering, ...rest);
  });
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test("20 writers in two processes leave one value and no overlap, and a reader always sees exactly one", async () => {
  const memory = await openMemory();
  // Past 50 relationships, Neo4j no longer locks a node to add one.
  await memory.assert([
    home("Start"),
    ...range(60).map((n) => ({ ...home(`thing ${n}`), predicate: "owns" as const })),
  ]);
  const processes = await Promise.all([anotherProcess(), anotherProcess()]);

  let isWriting = true;
  const writing = Promise.all(
    processes.map(({ run }, side) =>
      run(range(10).map((n) => ({ scope: memory.scope, verb: "assert", input: home(`Town ${side}.${n}`) }))),
    ),
  ).finally(() => {
    isWriting = false;
  });
  const seen: string[][] = [];
  while (isWriting) seen.push(...(await Promise.all([memory.current(slot), memory.trace(slot)])).map(objectsOf));

  expect(new Set((await writing).flat().map(({ recordedAt }) => recordedAt)).size).toBe(20);
  expect(seen.filter((objects) => objects.length !== 1)).toEqual([]);
  expect(new Set(seen.flat()).size).toBeGreaterThan(1);
  const { facts } = await memory.history(slot);
  expect(facts).toHaveLength(21);
  expect(facts.map(({ validTo }) => validTo)).toEqual([...facts.slice(1).map(({ validFrom }) => validFrom), null]);
});

test("20 copies of one note, from two processes into a new scope, are one note, read once", async () => {
  const text = "Perrin lives in Oakum.";
  const ollama = await fakeOllama({ [text]: "Perrin | located in | Oakum" });
  const options = { model: "factline-reader-scripted", embeddings: "words", ollamaUrl: ollama.url };
  const memory = await openMemory();
  const calls = range(10).map(() => ({ scope: memory.scope, verb: "remember", input: { text, noteId: "one" } }));
  const processes = await Promise.all([anotherProcess(options), anotherProcess(options)]);
  const receipts = (await Promise.all(processes.map(({ run }) => run(calls)))).flat();

  expect(receipts.map(({ state }) => state).sort()).toEqual([...Array(19).fill("duplicate"), "read"]);
  expect(ollama.requests.filter(({ route }) => route === "generate")).toHaveLength(1);
  expect(await memory.status()).toMatchObject({ episodes: 1, claims: 1, facts: { current: 1 } });
});

test("interleaved notes for two scopes, behind a slow model, each land in their own", async () => {
  const script = Object.fromEntries(range(100).map((n) => [`Ada owns boat ${n}.`, `Ada | owns | boat ${n}`]));
  const model = new ScriptedModel((prompt) => sleep(prompt.length % 7).then(() => readingBy(script)(prompt)));
  const factline = await open({ model });
  const scopes = [factline.scope(newScope()), factline.scope(newScope())];
  await Promise.all(Object.keys(script).map((text, n) => scopes[n % 2].remember({ text })));
  for (const [side, memory] of scopes.entries())
    expect(objectsOf(await memory.current()).sort()).toEqual(
      range(50)
        .map((n) => `boat ${2 * n + side}`)
        .sort(),
    );
});

test("a failure in the middle of a write leaves the old fact whole", async () => {
  const memory = await openMemory();
  await memory.assert({ subject: "Wilmot", predicate: "likes", object: "fennel" });
  const before = [await memory.history(), await memory.status()];
  const failing = beforeCommit(() => Promise.reject(new Error("forced")));
  await expect(memory.assert({ subject: "Wilmot", predicate: "dislikes", object: "fennel" })).rejects.toThrow("forced");
  failing.mockRestore();
  expect([await memory.history(), await memory.status()]).toEqual(before);
});

test("a write that is tried again after its commit landed is not doubled", async () => {
  const memory = await openMemory();
  const { transaction } = Connection.prototype;
  vi.spyOn(Connection.prototype, "transaction").mockImplementationOnce(async function (...call) {
    await transaction.apply(this, call);
    return transaction.apply(this, call);
  });
  onTestFinished(() => void vi.restoreAllMocks());
  await memory.assert(home("Oakum"));
  expect(await memory.status()).toMatchObject({ episodes: 1, claims: 1, facts: { current: 1 } });
});

test("more waiting calls on one scope than there are connections do not hold up another scope", async () => {
  const factline = await open();
  const [busy, quiet] = [factline.scope(newScope()), factline.scope(newScope())];
  await busy.assert(home("Start"));

  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  let holders = 0;
  beforeCommit(() => holders++ === 0 && held);
  const writing = busy.assert(home("Oakum"));
  await vi.waitUntil(() => holders > 0, 30_000);
  const waiting = range(150).map(() => busy.current(slot));

  await quiet.assert(home("Vell"));
  expect(objectsOf(await quiet.current(slot))).toEqual(["Vell"]);
  await expect(busy.current({ signal: AbortSignal.timeout(10) })).rejects.toMatchObject({ code: "aborted" });
  release();
  await writing;
  expect(new Set((await Promise.all(waiting)).flatMap(objectsOf))).toEqual(new Set(["Oakum"]));
});

import { expect, test } from "vitest";
import { objectsOf, openMemory } from "../support/open.js";
import { exported, INTACT } from "./support.js";

const plan = (subject, object: string, eventTime: string) =>
  ({ subject, predicate: "subscribes_to", object, eventTime }) as const;

async function twoNames() {
  const memory = await openMemory();
  await memory.assert([plan("Pellam Freight", "Basic", "2025-01-01"), plan("PF Ltd", "Plus", "2025-05-01")]);
  return memory;
}

test("three spellings of a name are one entity, with no alias and no embedder", async () => {
  const memory = await openMemory();
  await memory.assert(["KVRT", "kvrt", "KVRT "].map((name, index) => plan(name, `P${index}`, `202${index}-01-01`)));

  expect((await memory.status()).entities).toBe(1);
  expect((await memory.current({ subject: "Kvrt" })).facts).toMatchObject([{ subject: "KVRT", object: "P2" }]);
});

test("an alias joins two timelines under either name, and unalias brings both back with their ids", async () => {
  const memory = await twoNames();
  const before = await memory.history();

  await memory.alias({ from: "pf ltd", to: "Pellam Freight" });
  for (const subject of ["PF Ltd", "Pellam Freight"]) {
    expect((await memory.history({ subject })).facts).toMatchObject([
      { subject: "Pellam Freight", object: "Basic", validTo: "2025-05-01T00:00:00.000Z" },
      { subject: "Pellam Freight", object: "Plus", status: "current" },
    ]);
  }
  expect(await memory.aliases()).toMatchObject([{ kind: "entity", from: "PF Ltd", to: "Pellam Freight" }]);
  expect(await memory.history({ knownAt: before.facts[0].recordedAt })).toEqual(before);

  await memory.unalias({ from: "PF Ltd" });
  expect((await memory.history()).facts).toMatchObject(before.facts.map(({ recordedAt, ...fact }) => fact));
  expect(await memory.aliases()).toEqual([]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
});

test("a dry run shows the facts that would change, and changes none", async () => {
  const memory = await twoNames();
  const before = await exported(memory);

  const { withdrawn, added } = await memory.alias({ from: "PF Ltd", to: "Pellam Freight", dryRun: true });
  expect(withdrawn.map(({ subject, status }) => `${subject} ${status}`)).toEqual([
    "Pellam Freight current",
    "PF Ltd current",
  ]);
  expect(added.map(({ object, status }) => `${object} ${status}`)).toEqual(["Basic superseded", "Plus current"]);
  expect(await exported(memory)).toBe(before);
});

test("what is written under a name while it is joined goes back to that name", async () => {
  const memory = await twoNames();
  await memory.alias({ from: "PF Ltd", to: "Pellam Freight" });
  await memory.assert([
    plan("PF Ltd", "Gold", "2025-06-01"),
    { subject: "Edda", predicate: "works_at", object: "PF Ltd" },
  ]);
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["Pellam Freight"]);

  await memory.unalias({ from: "Pellam Freight", to: "PF Ltd" });
  expect(objectsOf(await memory.current({ subject: "Pellam Freight" }))).toEqual(["Basic"]);
  expect(objectsOf(await memory.current({ subject: "PF Ltd" }))).toEqual(["Gold"]);
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["PF Ltd"]);
});

test("two topics can be joined and parted, and so can a predicate's default topic", async () => {
  const memory = await openMemory();
  await memory.assert([
    { subject: "Ledger", predicate: "uses", topic: "db", object: "MySQL", eventTime: "2025-01-01" },
    { subject: "Ledger", predicate: "uses", topic: "data_store", object: "Postgres", eventTime: "2025-02-01" },
    plan("Garrow", "Basic", "2025-01-01"),
    { ...plan("Garrow", "Plus", "2025-02-01"), topic: "tier" },
  ]);
  await memory.alias({ kind: "topic", from: "DB", to: "data store" });
  await memory.alias({ kind: "topic", from: "plan", to: "tier" });
  expect(objectsOf(await memory.current({ subject: "Ledger", topic: "db" }))).toEqual(["Postgres"]);
  expect(objectsOf(await memory.current({ subject: "Garrow" }))).toEqual(["Plus"]);

  await memory.unalias({ kind: "topic", from: "db" });
  await memory.unalias({ kind: "topic", from: "plan", to: "tier" });
  expect(objectsOf(await memory.current()).sort()).toEqual(["Basic", "MySQL", "Plus", "Postgres"]);
});

test("a chain of aliases comes apart at the link that is undone, and a circle adds nothing", async () => {
  const memory = await twoNames();
  await memory.assert(plan("Pellam", "Gold", "2025-07-01"));
  await memory.alias({ from: "Pellam", to: "PF Ltd" });
  await memory.alias({ from: "PF Ltd", to: "Pellam Freight" });
  expect(await memory.alias({ from: "Pellam Freight", to: "Pellam" })).toMatchObject({ withdrawn: [], added: [] });
  expect(objectsOf(await memory.current())).toEqual(["Gold"]);

  await memory.unalias({ from: "PF Ltd" });
  expect((await memory.current()).facts).toMatchObject([
    { subject: "Pellam Freight", object: "Basic" },
    { subject: "PF Ltd", object: "Gold" },
  ]);
});

test("keys keep two people with one name apart", async () => {
  const memory = await openMemory();
  const [first, second] = [1, 2].map((number) => ({ name: "Sam Reyes", key: `employee-${number}` }));
  await memory.assert([
    { subject: first, predicate: "located_in", object: "Vell", eventTime: "2025-01-01" },
    { subject: second, predicate: "located_in", object: "Karn", eventTime: "2025-02-01" },
  ]);
  expect(objectsOf(await memory.current({ subject: first }))).toEqual(["Vell"]);
  expect(objectsOf(await memory.current({ subject: second }))).toEqual(["Karn"]);
  expect((await memory.review({ kind: "duplicate_entity" })).items).toEqual([]);

  await memory.alias({ from: second, to: first });
  expect(objectsOf(await memory.current({ subject: first }))).toEqual(["Karn"]);
});

test("unknown names, one name twice and an alias that was never made are refused", async () => {
  const memory = await twoNames();
  const before = await exported(memory);

  await expect(memory.alias({ from: "Nobody", to: "No one" })).rejects.toMatchObject({ code: "not_found" });
  await expect(memory.alias({ kind: "topic", from: "a", to: "b" })).rejects.toMatchObject({ code: "not_found" });
  await expect(memory.alias({ from: "PF Ltd", to: "pf ltd" })).rejects.toMatchObject({ code: "invalid_input" });
  await expect(memory.unalias({ from: "PF Ltd" })).rejects.toMatchObject({ code: "not_found" });
  expect(await exported(memory)).toBe(before);
});

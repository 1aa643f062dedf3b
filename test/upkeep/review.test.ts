import { expect, test } from "vitest";
import { manualClock, objectsOf, openMemory } from "../support/open.js";
import { ScriptedModel } from "../support/scripted.js";

const said = (eventTime: string, subject: string, predicate, object: string, rest = {}) => ({
  ...{ eventTime, subject, predicate, object },
  ...rest,
});

async function reviewed(claims, options = {}) {
  const memory = await openMemory({ clock: manualClock("2025-06-01"), ...options });
  await memory.assert(claims);
  return { memory, items: (await memory.review()).items };
}

test("a job unconfirmed for years is listed, and a birth date as old is not; confirming it settles that", async () => {
  const { memory, items } = await reviewed([
    said("2020-06-01", "Edda", "works_at", "Eskil"),
    said("2020-06-01", "Edda", "born_on", "1990-03-04"),
    said("2020-06-01", "Edda", "has_attribute", "O+", { topic: "blood type" }),
    said("2025-05-01", "Joss", "works_at", "Eskil"),
  ]);
  expect(items).toMatchObject([
    {
      kind: "unconfirmed",
      reason: "Unconfirmed for 5 years; such a value lasts about 4 years.",
      question: "Is it still true that Edda works at Eskil?",
    },
  ]);

  const [{ id, validFrom }] = items[0].facts;
  const receipt = await memory.confirm({ factId: id });
  expect(receipt.claims).toMatchObject([{ outcome: "corroborated" }]);
  expect((await memory.review()).total).toBe(0);
  expect((await memory.history({ subject: "Edda", predicate: "works_at" })).facts).toMatchObject([{ id, validFrom }]);
  await memory.retract({ noteId: receipt.noteId });
  expect((await memory.review()).total).toBe(1);
});

test("a slot that has changed often is doubted sooner than one of its kind that has not", async () => {
  const version = { topic: "version" };
  const { items } = await reviewed([
    ...[1, 2, 3, 4, 5, 6].map((month) => said(`2024-0${month}-01`, "Relay", "has_attribute", `1.${month}`, version)),
    said("2024-06-01", "Atlas", "has_attribute", "2.0", version),
  ]);
  expect(items.map(({ facts: [{ subject }] }) => subject)).toEqual(["Relay", "Atlas"]);
  expect(items[0].score).toBeGreaterThan(items[1].score);
});

test("a role and a contact from before a change of employer are listed, and a role stated since is not", async () => {
  const { items } = await reviewed([
    ...["Edda", "Joss"].flatMap((name) => [
      said("2025-01-01", name, "works_at", "Eskil"),
      said("2025-01-01", name, "has_role", "buyer"),
      said("2025-03-01", name, "works_at", "Ombrel"),
    ]),
    said("2025-01-01", "Eskil", "has_contact", "Edda", { topic: "billing" }),
    said("2025-04-01", "Joss", "has_role", "buyer"),
  ]);
  const reason = "Last stated on 2025-01-01, before Edda left Eskil on 2025-03-01.";
  expect(items).toMatchObject([
    { kind: "neighbour_superseded", reason, question: "Is it still true that Edda's role is buyer?" },
    { kind: "neighbour_superseded", reason, question: "Is it still true that Eskil's billing contact is Edda?" },
  ]);
});

test("a guess is listed until another note bears it out", async () => {
  const guess = said("2025-05-01", "Joss", "likes", "quince", { source: "agent_inference" });
  const { memory, items } = await reviewed([guess]);
  expect(items).toMatchObject([{ kind: "low_confidence", question: "Is it true that Joss likes quince?" }]);

  await memory.assert({ ...guess, eventTime: "2025-05-02" });
  expect((await memory.review()).items).toEqual([]);
});

test("a conflict comes before a challenger, and confirming a side settles each", async () => {
  const { memory, items } = await reviewed([
    said("2025-05-01", "Edda", "located_in", "Vell"),
    said("2025-05-01", "Edda", "located_in", "Karn"),
    said("2025-04-01", "Garrow", "subscribes_to", "Plus", { source: "system_of_record" }),
    said("2025-05-01", "Garrow", "subscribes_to", "Basic"),
  ]);
  expect(items).toMatchObject([
    { kind: "conflict", facts: [{ subject: "Edda" }, { subject: "Edda" }] },
    { kind: "challenger", question: "Is it true that Garrow's plan is Basic?", facts: [{ object: "Plus" }] },
  ]);
  expect(await memory.review({ limit: 1 })).toEqual({ items: [items[0]], total: 2 });
  expect(await memory.review({ kind: "challenger" })).toEqual({ items: [items[1]], total: 1 });

  for (const { facts } of items) await memory.confirm({ factId: facts[0].id });
  expect(await memory.current({ subject: "Edda" })).toMatchObject({
    status: "ok",
    facts: [{ id: items[0].facts[0].id }],
  });
  expect((await memory.review()).items).toEqual([]);
});

test("likely duplicates come with the alias that mends them, and are not listed again once parted", async () => {
  const names = ["Pellam Freight", "Pellam Freight Ltd.", "Halvard Mills", "Halvard Mils", "Dock 14", "Dock 15"];
  const { memory, items } = await reviewed(names.map((name) => said("2025-05-01", name, "located_in", "Vell")));
  expect(items).toMatchObject([
    { kind: "duplicate_entity", alias: { kind: "entity", from: "Pellam Freight", to: "Pellam Freight Ltd." } },
    { kind: "duplicate_entity", alias: { kind: "entity", from: "Halvard Mils", to: "Halvard Mills" } },
  ]);

  for (const { alias } of items) await memory.alias(alias as never);
  expect((await memory.current()).facts).toHaveLength(4);
  await memory.unalias(items[0].alias as never);
  expect((await memory.review()).items).toEqual([]);
});

test("two topics that hide a contradiction come with the alias that mends it", async () => {
  const { memory, items } = await reviewed([
    said("2025-04-01", "Ledger", "uses", "MySQL", { topic: "database" }),
    said("2025-05-01", "Ledger", "uses", "Postgres", { topic: "primary db" }),
    said("2025-05-01", "Ledger", "uses", "Redis", { topic: "cache" }),
  ]);
  expect(items).toMatchObject([
    { kind: "duplicate_topic", alias: { kind: "topic", from: "primary db", to: "database" } },
  ]);

  await memory.alias(items[0].alias as never);
  expect(objectsOf(await memory.current({ topic: "database" }))).toEqual(["Postgres"]);
  expect((await memory.review()).items).toEqual([]);
});

test("a note that could not be read is listed, and counted in the queue", async () => {
  const memory = await openMemory({ model: new ScriptedModel(() => "Sure!") });
  await memory.remember({ noteId: "lost", text: "Ketil manages Sabeth." });
  await memory.remember({ text: "Edda lives in Vell.", wait: false });

  expect((await memory.review()).items).toMatchObject([
    { kind: "failed_note", noteId: "lost", question: expect.stringContaining("Ketil manages Sabeth.") },
  ]);
  expect(await memory.status()).toMatchObject({
    notes: { read: 0, pending: 1, failed: 1 },
    pendingSince: expect.any(String),
    failures: [{ noteId: "lost" }],
  });
  await memory.drop();
});

test("confirming moves no period: not a second job, a contract's end, a trip or a planned move", async () => {
  const { memory } = await reviewed([
    said("2025-01-01", "Edda", "works_at", "Eskil"),
    said("2025-02-01", "Edda", "works_at", "Ombrel", { alongside: true }),
    said("2025-01-01", "Edda", "subscribes_to", "Plus", { validTo: "2025-12-01" }),
    said("2025-05-01", "Edda", "travels_to", "Karn", { validFrom: "2025-05-28", validTo: "2025-06-08" }),
    said("2025-01-01", "Edda", "located_in", "Marrow"),
    said("2025-05-01", "Edda", "located_in", "Vell", { validFrom: "2025-09-01" }),
    said("2025-01-01", "Edda", "born_on", "1990-03-04"),
    said("2025-01-01", "Joss", "partner_of", "Edda"),
  ]);
  const periods = async () => (await memory.history()).facts.map(({ id, validTo }) => [id, validTo]).sort();
  const before = await periods();

  for (const { id } of (await memory.current()).facts) await memory.confirm({ factId: id });
  expect(await periods()).toEqual(before);
  const [planned] = (await memory.history({ status: "planned" })).facts;
  await expect(memory.confirm({ factId: planned.id })).rejects.toThrow(/is planned/);
});

test("status counts by state, predicate, age and use, and says how much is probably stale", async () => {
  const { memory } = await reviewed([
    said("2015-01-01", "Edda", "works_at", "Eskil"),
    said("2019-01-01", "Edda", "works_at", "Ombrel"),
    said("2025-05-29", "Edda", "located_in", "Marrow"),
    said("2025-05-30", "Edda", "located_in", "Vell", { validFrom: "2025-09-01" }),
    said("2025-01-01", "Edda", "likes", "quince", { validTo: "2025-02-01" }),
  ]);
  for (const _ of [1, 2]) await memory.current({ subject: "Edda", predicate: "located_in" });

  expect(await memory.status()).toMatchObject({
    claims: 5,
    facts: { planned: 1, current: 2, superseded: 1, ended: 1 },
    predicates: { works_at: { current: 1, superseded: 1 }, located_in: { current: 1, planned: 1 } },
    ages: { day: 0, week: 1, month: 0, quarter: 0, year: 0, older: 1 },
    usage: { lastUsed: { day: 1, never: 1 }, mostUsed: [{ fact: { object: "Marrow" }, uses: 2 }] },
    stale: { facts: 1, share: 0.5, estimated: false },
  });
});

import { expect, test } from "vitest";
import type { Assertion, Edit, Memory } from "../../src/index.js";
import { manualClock, newScope, open } from "../support/open.js";
import { readingBy, ScriptedModel } from "../support/scripted.js";

const NOW = "2026-06-15T12:00:00Z";
const home = (object: string, eventTime: string, rest = {}): Assertion => ({
  ...{ subject: "Edda", predicate: "located_in", object, eventTime },
  ...rest,
});
const GUESS = { source: "agent_inference" };

async function memoryWith(claims: Assertion[], options = {}) {
  const factline = await open({ clock: manualClock(NOW), ...options });
  const memory = factline.scope(newScope());
  for (const claim of claims) await memory.assert(claim);
  return Object.assign({ factline }, memory);
}

const day = (time: string | null) => time?.slice(0, 10) ?? "";
const periods = async (memory: Memory, knownAt?: string) =>
  (await memory.history({ knownAt })).facts
    .map((fact) => `${fact.object} ${day(fact.validFrom)}..${day(fact.validTo)}`)
    .sort();
const idOf = async (memory: Memory, object: string) =>
  (await memory.history()).facts.find((fact) => fact.object === object).id;

test.each([
  ["an end", [home("Vell", "2026-01-01", { ...GUESS, validTo: "2027-06-01" })], undefined],
  [
    "a planned successor",
    [home("Vell", "2026-01-01", GUESS), home("Karn", "2026-02-01", { ...GUESS, validFrom: "2026-09-01" })],
    undefined,
  ],
  [
    "a planned ending",
    [home("Vell", "2026-01-01"), home("Vell", "2026-02-01", { stance: "ended", validFrom: "2026-09-01" })],
    "system_of_record",
  ],
] as const)("a confirmation of higher rank keeps %s", async (_, claims, source) => {
  const memory = await memoryWith([...claims]);
  const before = await periods(memory);
  await memory.confirm({ factId: await idOf(memory, "Vell"), source });
  expect(await periods(memory)).toEqual(before);
  expect((await memory.current({ subject: "Edda" })).facts).toMatchObject([{ source: source ?? "user_statement" }]);
});

test("a confirmed fact lasts if its successor is called off, and a plan can be kept", async () => {
  const memory = await memoryWith([
    home("Vell", "2026-01-01"),
    home("Karn", "2026-02-01", { validFrom: "2026-09-01", confidence: 0.4 }),
  ]);
  await memory.confirm({ factId: await idOf(memory, "Vell") });
  await memory.edit({ action: "keep", factId: await idOf(memory, "Karn") });
  expect(await periods(memory)).toEqual(["Karn 2026-09-01..", "Vell 2026-01-01..2026-09-01"]);
  expect((await memory.review()).items).toEqual([]);
  await memory.assert(home("Karn", "2026-06-16", { stance: "never" }));
  expect(await periods(memory)).toEqual(["Vell 2026-01-01.."]);
});

test("a tie of two systems of record is settled by their rank, and a lower one is told why not", async () => {
  const record = { source: "system_of_record" } as const;
  const memory = await memoryWith([home("Vell", "2026-01-01", record), home("Karn", "2026-01-01", record)]);
  const factId = await idOf(memory, "Vell");
  await expect(memory.confirm({ factId })).rejects.toThrow(/does not outrank. Give it the source system_of_record/);
  await expect(memory.edit({ action: "keep", factId, ...record, upTo: "user_statement" })).rejects.toThrow(/may not/);
  expect((await memory.review()).items).toMatchObject([{ kind: "conflict" }]);
  await memory.confirm({ factId, ...record });
  expect((await memory.review()).items).toEqual([]);
});

test("each edit does what its dry run says, and its undo brings back the facts and leaves the audit trail", async () => {
  const memory = await memoryWith([
    home("Marrow", "2020-01-01"),
    { subject: "Edda", predicate: "partner_of", object: "Wim", eventTime: "2021-01-01" },
    { subject: "Edda", predicate: "likes", object: "jazz", eventTime: "2022-01-01" },
    home("Vell", "2025-01-01"),
  ]);
  await memory.remember({
    noteId: "move",
    text: "Edda moved to Vell.",
    eventTime: "2024-01-01",
    claims: [home("Vell", "2024-01-01")],
  });
  const guess = await memory.assert(home("Pell", "2026-01-01", GUESS));
  const [vell, marrow, jazz, wim] = await Promise.all(
    ["Vell", "Marrow", "jazz", "Wim"].map((name) => idOf(memory, name)),
  );
  const before = await periods(memory);
  const cases: [Edit, string[]][] = [
    [{ action: "correct", factId: vell, subject: "Edda", object: "Karn" }, ["Karn 2024-01-01.."]],
    [{ action: "correct", factId: marrow, object: "Karn" }, ["Karn 2020-01-01..2024-01-01"]],
    [
      { action: "correct", factId: vell, object: "Karn", from: "2024-06-01" },
      ["Karn 2024-06-01..", "Vell 2024-01-01..2024-06-01"],
    ],
    [
      { action: "correct", factId: jazz, object: "folk", from: "2025-01-01" },
      ["folk 2025-01-01..", "jazz 2022-01-01..2025-01-01"],
    ],
    [{ action: "correct", factId: wim, subject: "Wim", object: "Xia" }, ["Xia 2021-01-01.."]],
    [{ action: "end", factId: jazz }, ["jazz 2022-01-01..2026-06-15"]],
    [{ action: "retract", factId: vell, subject: "Vell" }, ["Marrow 2020-01-01.."]],
    [{ action: "retract", noteId: "move" }, ["Marrow 2020-01-01..2025-01-01", "Vell 2025-01-01.."]],
    [{ action: "accept", claimId: guess.claims[0].claimId }, ["Pell 2026-01-01..", "Vell 2024-01-01..2026-01-01"]],
  ];
  for (const [edit, fresh] of cases) {
    const preview = await memory.edit({ ...edit, dryRun: true });
    expect(await periods(memory)).toEqual(before);
    const done = await memory.edit(edit);
    const after = await periods(memory);
    expect(
      after.filter((period) => !before.includes(period)),
      JSON.stringify(edit),
    ).toEqual(fresh);
    expect(preview.added.map(({ id }) => id)).toEqual(done.added.map(({ id }) => id));
    expect(done.withdrawn).not.toEqual([]);
    await memory.edit(done.undo);
    expect(await periods(memory)).toEqual(before);
    expect(await periods(memory, done.recordedAt)).toEqual(after);
  }
  expect((await memory.recall("Where did Edda move?")).context).toContain("Edda moved to Vell.");
  expect(await memory.status()).toMatchObject({ awaitingEmbedding: 0 });
  expect(await memory.rebuild({ dryRun: true })).toEqual({ missing: 0, unfounded: 0 });
  const copy = memory.factline.scope(newScope());
  await copy.restore(memory.export());
  expect(await periods(copy)).toEqual(before);

  await expect(memory.edit({ action: "correct", factId: vell, object: "vell" })).rejects.toThrow(/already/);
  await expect(memory.edit({ action: "end", factId: marrow })).rejects.toThrow(/ends on 2024-01-01/);
  await expect(memory.edit({ action: "reinstate", noteId: "move" })).rejects.toThrow(/not retracted/);
  await expect(memory.edit({ action: "keep", factId: vell, subject: "Wim" })).rejects.toThrow(/no fact/);
});

test("a dismissed pair leaves the review until it is reopened, and a failed note is read again by itself", async () => {
  const model = new ScriptedModel(() => "not a reading");
  const names = ["Halvard Mills", "Halvard Mils", "Pellam Freight", "Pellam Freight Ltd"];
  const memory = await memoryWith(
    names.map((subject) => home("Vell", "2026-06-01", { subject })),
    { model },
  );
  const { noteId } = await memory.remember({ text: "Edda lives in Karn." });
  expect(await memory.review({ perKind: 1 })).toMatchObject({
    items: [{ kind: "duplicate_entity" }, { kind: "failed_note" }],
    kinds: { duplicate_entity: 2, failed_note: 1 },
  });

  const { undo } = await memory.edit({ action: "dismiss", from: names[1], to: [names[0]] });
  model.reply = readingBy({ "Edda lives in Karn.": "Edda | located in | Karn" });
  expect(await memory.retry({ noteId })).toMatchObject({ state: "read", claims: [{ object: "Karn" }] });
  expect((await memory.review()).items).toMatchObject([{ alias: { from: "Pellam Freight" } }]);
  expect(await memory.aliases()).toEqual([]);
  expect(await memory.rebuild({ dryRun: true })).toEqual({ missing: 0, unfounded: 0 });
  await memory.edit(undo);
  expect((await memory.review()).total).toBe(2);
});

test("browsing pages by name, finds parts of names, values and notes, and counts no use", async () => {
  const smith = (key: string) => ({ name: "John Smith", key });
  const memory = await memoryWith([
    home("Vell", "2020-01-01", { subject: smith("js-1") }),
    home("Karn", "2020-01-01", { subject: smith("js-2") }),
    home("Karn", "2020-01-01", { subject: "Gone", validTo: "2021-01-01" }),
    { subject: "Carl", predicate: "partner_of", object: "Wim", eventTime: "2020-01-01" },
    { subject: "Wim", predicate: "partner_of", object: "Xia", eventTime: "2025-01-01", ...GUESS } as Assertion,
    { subject: "Edda", predicate: "works_at", object: "Tidewater Ceramics" },
    { subject: "Edda", predicate: "has_role", object: "Head of ceramics" },
  ]);
  await memory.remember({ text: "The ceramics (glazed) arrived.", extract: false });
  await memory.alias({ from: "TWC", to: "Tidewater Ceramics" });

  const first = await memory.overview({ limit: 3 });
  const second = await memory.overview({ cursor: first.cursor });
  expect([first, second].map(({ subjects }) => subjects.map(({ name, key }) => key ?? name))).toEqual([
    ["Carl", "Edda", "js-1"],
    ["js-2", "Wim"],
  ]);
  expect(second.cursor).toBeUndefined();
  await expect(memory.overview({ cursor: "x" })).rejects.toThrow(/cursor/);

  expect(await memory.search({ text: "Cerami" })).toMatchObject({
    entities: [{ name: "Tidewater Ceramics", facts: [{ subject: "Edda" }] }],
    values: [{ object: "Head of ceramics" }],
    notes: [{ text: "The ceramics (glazed) arrived." }],
  });
  const namesFor = async (text: string) => (await memory.search({ text })).entities.map(({ name, key }) => key ?? name);
  expect([await namesFor("smith jo"), await namesFor("twc"), await namesFor('") OR *:*')]).toEqual([
    ["js-1", "js-2"],
    ["Tidewater Ceramics"],
    [],
  ]);
  expect((await memory.search({ text: "Eda" })).nearNames).toEqual(["Edda"]);

  // The challenge is made at the other end of the tie.
  const [tie] = (await memory.inspectEntity({ entity: "Carl" })).facts;
  expect(tie.disputed).toEqual([{ from: "2025-01-01T00:00:00.000Z", to: null }]);
  expect((await memory.inspectFact({ factId: tie.id, subject: "Carl" })).challengers).toMatchObject([
    { object: "Xia", note: { source: "agent_inference" } },
  ]);
  expect((await memory.inspectEntity({ entity: smith("js-1") })).facts).toMatchObject([
    { object: "Vell", disputed: [] },
  ]);

  await memory.recall("Where does Edda work?", { countUse: false });
  await memory.ask("Where does Edda work?", { countUse: false });
  expect((await memory.status()).usage.uses).toEqual({ facts: 0, episodes: 0 });
});

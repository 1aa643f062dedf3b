import { expect, test } from "vitest";
import { manualClock, newScope, objectsOf, open, openMemory } from "../support/open.js";
import { scripted } from "../support/scripted.js";
import { exported, INTACT } from "./support.js";

const script = {
  "Ysolde lives in Karn.": "Ysolde | located in | Karn",
  "Ysolde lives in Pell.": "Ysolde | located in | Pell",
  "Ysolde works at Ombrel.": "Ysolde | works at | Ombrel",
  "Ysolde works at Verrin.": "Ysolde | works at | Verrin",
};
const home = { subject: "Ysolde", predicate: "located_in" } as const;
const both = { noteId: "both", text: "Ysolde lives in Pell. Ysolde works at Ombrel.", eventTime: "2025-02-01" };

test("what a retracted note displaced holds again with no gap, and only the past belief shows the mistake", async () => {
  const memory = await openMemory({ model: scripted(script) });
  await memory.remember({ text: "Ysolde lives in Karn.", eventTime: "2025-01-01" });
  const mistake = await memory.remember({ text: "Ysolde lives in Pell.", eventTime: "2025-02-01" });

  const { claims } = await memory.retract({ noteId: mistake.noteId });
  expect(claims).toMatchObject([{ object: "Pell", noteId: mistake.noteId }]);
  expect((await memory.history(home)).facts).toMatchObject([{ object: "Karn", validTo: null, status: "current" }]);
  expect(objectsOf(await memory.current({ ...home, knownAt: mistake.recordedAt }))).toEqual(["Pell"]);
  expect((await memory.recall("Where does Ysolde live? Pell?")).context).not.toContain("Pell");
  expect((await memory.retract({ noteId: mistake.noteId.slice(0, 8) })).claims).toEqual([]);
});

test("a retracted note stays so when it is sent again, and its id can take a corrected text", async () => {
  const memory = await openMemory({ model: scripted(script) });
  await memory.remember(both);
  await memory.retract({ noteId: "both" });

  expect(await memory.remember(both)).toMatchObject({
    state: "duplicate",
    warnings: [expect.stringContaining("retracted")],
  });
  expect((await memory.history()).facts).toEqual([]);
  await memory.remember({ ...both, text: "Ysolde works at Ombrel." });
  expect(objectsOf(await memory.current())).toEqual(["Ombrel"]);
});

test("a retracted claim does not come back with a repeat, an edit or another model's reading", async () => {
  const memory = await openMemory({ model: scripted(script) });
  const { claims } = await memory.remember(both);
  await memory.retract({ claimId: claims[0].claimId as string });
  expect(objectsOf(await memory.current())).toEqual(["Ombrel"]);
  expect((await memory.recall("Ysolde lives in Pell")).context).not.toContain("Pell");

  await memory.remember(both);
  const edit = await memory.remember({ ...both, text: `${both.text} That is all.` });
  expect(edit.claims.map(({ outcome }) => outcome)).toEqual(["corroborated", "rejected"]);

  const other = await open({ model: scripted(script, "other") });
  expect(await other.reread({ scope: memory.scope })).toMatchObject({ read: 1 });
  await memory.remember({ ...both, eventTime: "2025-02-02", text: `${both.text} Dated anew.` });
  expect(objectsOf(await memory.current())).toEqual(["Ombrel"]);

  const copy = other.scope(newScope());
  await copy.restore(memory.export());
  await other.reread({ scope: copy.scope, all: true });
  expect(objectsOf(await copy.current())).toEqual(["Ombrel"]);

  await memory.remember({ text: "Ysolde lives in Pell." });
  expect(objectsOf(await memory.current(home))).toEqual(["Pell"]);
});

test("retracting a fact takes back every claim that supports it", async () => {
  const memory = await openMemory();
  for (const [index, object] of ["Karn", "Pell", "Pell"].entries())
    await memory.assert({ ...home, object, eventTime: `2025-0${index + 1}-01` });
  const [pell] = (await memory.current(home)).facts;

  expect((await memory.retract({ factId: pell.id })).claims).toHaveLength(2);
  expect(objectsOf(await memory.history(home))).toEqual(["Karn"]);
});

test("retracting a note that waits to be read takes it out of the queue", async () => {
  const factline = await open({ model: scripted(script) });
  const memory = factline.scope(newScope());
  await memory.remember({ ...both, wait: false });
  await memory.retract({ noteId: "both" });

  expect(await factline.work({ scope: memory.scope })).toMatchObject({ read: 0 });
  expect((await memory.history()).facts).toEqual([]);
});

test("an edit changes only the claims that differ, and the rest keep their id, version and uses", async () => {
  const clock = manualClock("2025-03-01");
  const memory = await openMemory({ model: scripted(script), clock });
  await memory.remember(both);
  const before = (await memory.current(home)).facts;

  clock.set("2025-03-02");
  await memory.remember({ noteId: "both", text: "Ysolde lives in Pell. Ysolde works at Verrin." });
  expect((await memory.history(home)).facts).toEqual(before);
  expect(objectsOf(await memory.history({ predicate: "works_at" }))).toEqual(["Verrin"]);
  expect((await memory.status()).usage.mostUsed).toMatchObject([{ fact: { id: before[0].id }, uses: 1 }]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(INTACT);
});

test("an unknown id, another scope's id or too high a rank is refused, and nothing changes", async () => {
  const factline = await open();
  const [memory, neighbour] = [factline.scope(newScope()), factline.scope(newScope())];
  const { claims } = await memory.assert({ ...home, object: "Karn", noteId: "registry", source: "system_of_record" });
  const claimId = claims[0].claimId as string;
  const [{ id: factId }] = (await memory.history()).facts;
  const before = await exported(memory);

  for (const target of [{ noteId: "registry" }, { claimId }, { factId }]) {
    await expect(neighbour.retract(target)).rejects.toMatchObject({ code: "not_found" });
    await expect(memory.retract({ ...target, upTo: "user_statement" })).rejects.toThrow(/system of record/);
  }
  await expect(memory.retract({ noteId: "nope" })).rejects.toThrow(/no note "nope"/);
  await expect(memory.erase({ noteId: "nope" })).rejects.toMatchObject({ code: "not_found" });
  await expect(memory.confirm({ factId: "nope" })).rejects.toMatchObject({ code: "not_found" });
  await expect(memory.retract({ noteId: "registry", claimId })).rejects.toMatchObject({ code: "invalid_input" });
  await expect(memory.erase({})).rejects.toMatchObject({ code: "invalid_input" });
  expect(await exported(memory)).toBe(before);
  expect(await factline.scopes()).not.toContain(neighbour.scope);
});

import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { Readable } from "node:stream";
import { expect, onTestFinished, test } from "vitest";
import { TRACE_CHANNEL } from "../../src/index.js";
import { tokensOf } from "../../src/recall/context/tokens.js";
import { manualClock, newScope, objectsOf, open, openMemory } from "../support/open.js";
import { scripted } from "../support/scripted.js";

const script = {
  "Quillon uses Postgres and Redis.": "Quillon | uses | Postgres ; Quillon | uses | Redis",
  "Quillon uses Postgres and Valkey.": "Quillon | uses | Postgres ; Quillon | uses | Valkey",
  "Edda lives in Vell, likes jazz and uses Vim.":
    "Edda | located in | Vell ; Edda | likes | jazz ; Edda | uses | Vim # editor",
};
const [BEFORE, AFTER, THREE] = Object.keys(script);
const idsOf = ({ notes }) => notes.map(({ noteId }) => noteId);

test("notes are listed, paged and recalled by their metadata, which outlives an export", async () => {
  const factline = await open();
  const memory = factline.scope(newScope());
  for (const [noteId, team] of Object.entries({ a: "north", b: "south", c: "north" })) {
    const claims = [{ subject: "Garrow", predicate: "owns", object: `boat ${noteId}` } as const];
    const metadata = { team, labels: ["boats", noteId], more: { n: 1 } };
    await memory.remember({ noteId, text: `Garrow bought boat ${noteId}.`, eventTime: "2025-01-01", metadata, claims });
  }
  const long = "A long note goes on. ".repeat(150);
  await memory.remember({ noteId: "long", text: long, extract: false });

  const first = await memory.notes({ limit: 2 });
  expect(first.notes[0]).toMatchObject({ noteId: "long", text: long, metadata: null });
  expect([...idsOf(first), ...idsOf(await memory.notes({ cursor: first.cursor }))].sort()).toEqual([
    "a",
    "b",
    "c",
    "long",
  ]);
  expect(idsOf(await memory.notes({ metadata: { team: "north", labels: ["b", "c"] } }))).toEqual(["c"]);
  expect(idsOf(await memory.notes({ from: "2025-01-02" }))).toEqual(["long"]);
  expect(await memory.notes({ noteId: "none" })).toEqual({ notes: [] });

  const copy = factline.scope(newScope());
  await copy.restore(Readable.from(memory.export()));
  const recalled = await copy.recall("Which boats does Garrow own?", { metadata: { team: "south" } });
  expect(objectsOf(recalled)).toEqual(["boat b"]);
  expect(recalled.episodes).toMatchObject([{ noteId: "b", metadata: { more: { n: 1 } } }]);
  await expect(memory.remember({ text: "Hi.", metadata: { when: new Date() } })).rejects.toThrow(/only JSON/);
});

test("history takes a range of time", async () => {
  const memory = await openMemory();
  const years = { Ines: "2023", Tunde: "2024", Maria: "2025" };
  for (const [object, year] of Object.entries(years))
    await memory.assert({ subject: "Acme", predicate: "has_contact", object, eventTime: `${year}-03-01` });
  expect(objectsOf(await memory.history({ from: "2025-01-01" }))).toEqual(["Tunde", "Maria"]);
  expect(objectsOf(await memory.history({ from: "2024-03-01", to: "2025-03-01" }))).toEqual(["Tunde"]);
});

test("a user's scope and a team's are recalled together, within one budget", async () => {
  const factline = await open({ model: scripted(script) });
  const scopes = [newScope(), newScope()];
  await factline.scope(scopes[0]).remember({ text: THREE });
  await factline.scope(scopes[1]).remember({ text: BEFORE });
  const { context, facts } = await factline.recall("What do Edda and Quillon use?", { scopes, maxTokens: 500 });
  expect(
    facts
      .filter(({ predicate }) => predicate === "uses")
      .map(({ scope, object }) => [scope, object])
      .sort(),
  ).toEqual(
    [
      [scopes[0], "Vim"],
      [scopes[1], "Postgres"],
      [scopes[1], "Redis"],
    ].sort(),
  );
  expect(context.match(/<\/?factline>/g)).toEqual(["<factline>", "</factline>"]);
  expect(tokensOf(context)).toBeLessThanOrEqual(500);
});

test("a note that replaces another ends what it does not repeat, until it is retracted", async () => {
  const factline = await open({ model: scripted(script) });
  const memory = factline.scope(newScope());
  await memory.remember({ text: `${BEFORE} The cache is managed for us.`, noteId: "adr-25", eventTime: "2025-01-01" });
  const { noteId } = await memory.remember({ text: AFTER, replaces: "adr-25", wait: false });
  await factline.work({ scope: memory.scope });
  await factline.reread({ scope: memory.scope, all: true });
  expect(objectsOf(await memory.current()).sort()).toEqual(["Postgres", "Valkey"]);
  expect((await memory.recall("Is the cache managed?")).context).not.toContain("managed");

  await memory.retract({ noteId });
  const { facts, context } = await memory.recall("Does Quillon use a managed cache?");
  expect(context).toContain("The cache is managed for us.");
  const factId = facts.find(({ object }) => object === "Redis").id;
  const { claims } = await memory.remember({ text: "No more cache.", extract: false, replaces: { factId } });
  expect(claims).toMatchObject([{ outcome: "accepted", reason: "ends Redis" }]);
  await expect(memory.remember({ text: "Lost?", replaces: ["adr-99"] })).rejects.toThrow(/no fact or note "adr-99"/);
});

test("a secret is masked when that is asked for, and warned of otherwise", async () => {
  const model = scripted();
  const memory = await openMemory({ model });
  const text = "The password is hunter2!x.";
  expect((await memory.remember({ text, redact: true })).warnings).toBeUndefined();
  expect(model.prompts.join()).toContain("The password is [secret].");
  expect((await memory.remember({ text })).warnings).toEqual([expect.stringContaining("redact: true")]);
});

test("a turn is nine statements, each traced with its duration and none of its text", async () => {
  const memory = await openMemory({ model: scripted(script) });
  await memory.remember({ text: THREE, conversation: "call" });
  const events = [];
  const listener = (event) => events.push(event);
  subscribe(TRACE_CHANNEL, listener);
  onTestFinished(() => void unsubscribe(TRACE_CHANNEL, listener));
  await memory.remember({ text: THREE, conversation: "call" });

  const namesOf = (kind: string) => events.filter((event) => event.kind === kind).map(({ name }) => name);
  expect(namesOf("query")).toContain("revise-beliefs");
  expect(namesOf("query").length, namesOf("query").join()).toBeLessThanOrEqual(9);
  expect(namesOf("model").sort()).toEqual(["scripted", "words"]);
  expect(events.every(({ durationMs, failed }) => durationMs > 0 && !failed)).toBe(true);
  expect(JSON.stringify(events)).not.toMatch(/Edda|test-/);
});

test("notes take the time of a clock that was set back, in their order", async () => {
  const clock = manualClock("2026-01-01");
  const memory = await openMemory({ clock });
  await memory.assert({ subject: "Joss", predicate: "owns", object: "Skerry" });
  clock.set("2020-05-01");
  for (const object of ["Marrow", "Vell"]) await memory.assert({ subject: "Edda", predicate: "located_in", object });
  expect((await memory.current({ subject: "Edda" })).facts).toMatchObject([
    { object: "Vell", validFrom: "2020-05-01T00:00:00.001Z" },
  ]);
});

test("a name that shows nothing is refused, and an error stays short", async () => {
  const memory = await openMemory();
  await expect(memory.assert({ subject: "\u200b\u2060", predicate: "owns", object: "Skerry" })).rejects.toThrow(
    /visible/,
  );
  const unknown = Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [`key${n}`, n]));
  expect((await memory.current(unknown).catch((error) => error.message)).length).toBeLessThan(1000);
  await expect(memory.restore([Buffer.from("Zoë\n", "latin1")])).rejects.toThrow(/Line 1.*UTF-8/);
});

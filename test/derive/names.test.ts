import { expect, test } from "vitest";
import { newScope, open } from "../support/open.js";
import { CLEAN, told } from "./support.js";

test("a first name is joined when the full one arrives, parted by a second, and joined again when that is retracted", async () => {
  const { memory, tell, values, aliases } = await told();
  await tell("Ingrid has left Acme.", "Ingrid | works at | Acme ! ended", { eventTime: "2025-05-01" });
  await tell("Ingrid Solberg works at Acme.", "Ingrid Solberg | works at | Acme");
  expect(await values("Ingrid Solberg", "works_at")).toEqual([]);
  expect(await memory.aliases()).toMatchObject([{ from: "Ingrid", to: "Ingrid Solberg", automatic: true }]);

  const second = await tell("Ingrid Berg works at Eskil.", "Ingrid Berg | works at | Eskil");
  expect([await aliases(), await values("Ingrid Solberg", "works_at")]).toEqual([[], ["Acme"]]);
  await memory.retract({ noteId: second.noteId });
  expect(await values("Ingrid Solberg", "works_at")).toEqual([]);
  expect(await values("Ingrid Solberg", "works_at", { knownAt: second.recordedAt })).toEqual(["Acme"]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(CLEAN);
});

test("unalias overrules a join for good, in a restored copy too, and alias takes its place", async () => {
  const { memory, tell, values, aliases } = await told();
  await memory.assert({ subject: "Acme Corp", predicate: "subscribes_to", object: "Pro", eventTime: "2024-01-01" });
  const { claims } = await tell("Acme upgraded to Enterprise.", "Acme | subscribes to | Enterprise");
  expect(claims).toMatchObject([{ subject: "Acme Corp", reason: "replaces Pro" }]);

  await memory.unalias({ from: "Acme" });
  const copy = (await open()).scope(newScope());
  await copy.restore(memory.export());
  await copy.assert({ subject: "Acme Corp", predicate: "located_in", object: "Vell" });
  expect([await copy.aliases(), await values("Acme Corp")]).toEqual([[], ["Pro"]]);

  await tell("Rafe Oden works at Eskil.", "Rafe Oden | works at | Eskil");
  await tell("Rafe works at Ombrel.", "Rafe | works at | Ombrel");
  await memory.alias({ from: "Rafe", to: "Raphael Dunn" });
  expect([await aliases(), await values("Rafe Oden")]).toEqual([["Rafe → Raphael Dunn"], ["Eskil"]]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(CLEAN);
});

test("the speaker's name, a typed name, a place and a name that is tied to the other are never joined", async () => {
  const { memory, tell, aliases } = await told();
  await tell("I work at Eskil.", "I | works at | Eskil");
  await tell("Edda Voss works at Ombrel.", "Edda Voss | works at | Ombrel");
  await memory.assert(["Acme", "Acme Corp"].map((subject) => ({ subject, predicate: "uses", object: "Zed" }) as const));
  await tell("Orlando Pike lives in Orlando.", "Orlando Pike | located in | Orlando");
  await tell("Bo reports to Bo Lind.", "Bo | reports to | Bo Lind");
  expect(await aliases()).toEqual([]);
});

test("my sister is the one who has a name, until there are two", async () => {
  const { memory, tell, values } = await told();
  await tell("My sister lives in Vell.", "my sister | located in | Vell");
  await tell("My sister's husband works at Eskil.", "my sister's husband | works at | Eskil");
  await tell("My sister Anna married Tom.", "I | kin | Anna # sister ; Anna | kin | Tom # husband");
  const sisters = async () => (await memory.related("Edda", "sister")).map(({ name }) => name).sort();
  expect([await sisters(), await values("Anna", "located_in"), await values("Tom", "works_at")]).toEqual([
    ["Anna"],
    ["Vell"],
    ["Eskil"],
  ]);

  await tell("Bea is my sister.", "I | kin | Bea # sister");
  expect([await sisters(), await values("Anna", "located_in")]).toEqual([["Anna", "Bea"], []]);
  const { items } = await memory.review({ kind: "ambiguous_name" });
  expect(items.map(({ question }) => question)).toEqual([
    expect.stringMatching(/^Is Edda's sister (Anna or Bea|Bea or Anna)\?$/),
  ]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(CLEAN);
});

test("my wife is whoever that was when it was said", async () => {
  const { tell, values } = await told();
  await tell("My wife works at Eskil.", "my wife | works at | Eskil", { eventTime: "2021-01-01" });
  await tell("My wife works at Ombrel.", "my wife | works at | Ombrel", { eventTime: "2024-01-01" });
  await tell("Xia is my wife.", "I | kin | Xia # wife", { eventTime: "2023-01-01" });
  await tell("Anna is my wife.", "I | kin | Anna # wife", { eventTime: "2020-01-01" });
  const found = [await values("Edda", "partner_of"), await values("Anna", "works_at"), await values("Xia", "works_at")];
  expect(found).toEqual([["Xia"], ["Eskil"], ["Ombrel"]]);
});

test("keyed namesakes are offered, and a note can say which is meant", async () => {
  const { memory, tell, values } = await told();
  const [one, two] = ["js-1", "js-2"].map((key) => ({ name: "John Smith", key }));
  await memory.assert({ subject: one, predicate: "works_at", object: "Eskil", eventTime: "2024-01-01" });
  await memory.assert({ subject: two, predicate: "works_at", object: "Ombrel", eventTime: "2024-01-01" });
  expect(await memory.current({ subject: "john smith" })).toMatchObject({ status: "not_found", namesakes: [one, two] });

  await tell("John moved to Vell.", "John | located in | Vell", { entities: [two] });
  expect([await values(one, "located_in"), await values(two, "located_in")]).toEqual([[], ["Vell"]]);
  const { warnings } = await tell("John Smith moved to Karn.", "John Smith | located in | Karn");
  expect(warnings).toEqual([expect.stringMatching(/key js-.*key js-.*`entities`/)]);
  expect((await memory.review({ kind: "ambiguous_name" })).items[0].candidates).toEqual(
    expect.arrayContaining([one, two]),
  );
});

test("a parent who is also a sibling, by two notes, goes to review", async () => {
  const { memory, tell } = await told();
  await tell("Ben is my son.", "I | kin | Ben # son");
  await tell("Ben is my brother.", "I | kin | Ben # brother");
  expect((await memory.review()).items[0]).toMatchObject({ kind: "impossible_kin", facts: { length: 2 } });
});

test("erasing a note leaves nothing that was derived from it", async () => {
  const { memory, tell, values } = await told();
  await tell("Ingrid works at Acme.", "Ingrid | works at | Acme");
  const { noteId } = await tell("Ingrid Solberg is a glazier.", "Ingrid Solberg | has role | glazier");
  await tell("Ingrid quit.", "Ingrid | works at | - ! ended");
  await memory.erase({ noteId });
  let exported = "";
  for await (const line of memory.export()) exported += line;
  expect(exported).not.toMatch(/solberg|glazier/i);
  expect(await values("Ingrid", "works_at", { asOf: "2025-01-02" })).toEqual(["Acme"]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(CLEAN);
});

import { expect, test } from "vitest";
import { newScope, open } from "../support/open.js";
import { CLEAN, told } from "./support.js";

test("an update lands on the value that it replaces, however it is worded, and allergies add up", async () => {
  const { tell, values, aliases, model } = await told();
  await tell("My Corolla rattles.", "I | owns | Corolla # car");
  await tell("My GP is Dr Ode.", "I | has contact | Dr Ode # gp");
  await tell("No peanuts for me.", "I | has attribute | peanuts # allergy");
  await tell("I drive a Kona.", "I | uses | Kona # vehicle");
  await tell("Dr Lind sees me now.", "I | has contact | Dr Lind # doctor");
  await tell("Nor penicillin.", "I | has attribute | penicillin # allergies");
  expect(await values("Edda")).toEqual(["Dr Lind", "Kona", "peanuts", "penicillin"]);
  expect(await values("Edda", undefined, { topic: "gp" })).toEqual(["Dr Lind"]);
  expect(await aliases()).toEqual(["allergies → allergy", "gp → doctor", "vehicle → car"]);
  expect(model.prompts.at(-1)).toContain("Edda | uses | car | Kona");
  expect(model.prompts.at(-1)).not.toContain("Corolla");
});

test("a declared slot is shown to the reader, and survives an export", async () => {
  const { memory, tell, values, model } = await told({
    topics: [{ name: "plugin", predicate: "uses", values: "many" }],
  });
  await tell("I added Lintel.", "I | uses | Lintel # plugin");
  await tell("I added Sill.", "I | has attribute | Sill # plugin");
  expect([await values("Edda", "uses"), model.prompts[0].includes("uses: plugin*")]).toEqual([
    ["Lintel", "Sill"],
    true,
  ]);

  const copy = (await open({ model })).scope(newScope());
  await copy.restore(memory.export());
  await copy.remember({ text: "I added Sill.", speaker: "Edda" });
  expect(model.prompts.at(-1)).toContain("uses: plugin*");
});

test("a new employer ends the role, the manager and being the contact, even those that arrive later", async () => {
  const { memory, tell, values } = await told();
  const move = await tell("I'm a buyer at Ombrel now.", "I | works at | Ombrel ; I | has role | buyer", {
    eventTime: "2025-06-01",
  });
  await tell("I'm an analyst at Eskil.", "I | works at | Eskil ; I | has role | analyst");
  await tell("I report to Helen.", "I | reports to | Helen");
  await tell("Eskil's contact is Edda.", "Eskil | has contact | Edda");
  expect([await values("Edda"), await values("Eskil")]).toEqual([["Ombrel", "buyer"], []]);
  expect(await memory.rebuild({ dryRun: true })).toEqual(CLEAN);

  await memory.retract({ noteId: move.noteId });
  expect([await values("Edda"), await values("Eskil")]).toEqual([["Eskil", "Helen", "analyst"], ["Edda"]]);
});

test("leaving a second job keeps the role, and a typed change of employer ends nothing else", async () => {
  const { memory, tell, values } = await told();
  await tell("I'm an analyst at Eskil.", "I | works at | Eskil ; I | has role | analyst");
  await tell("I also work at Pell.", "I | works at | Pell ! also");
  await tell("I left Pell.", "I | works at | Pell ! ended");
  await memory.assert({ subject: "Edda", predicate: "works_at", object: "Ombrel" });
  expect(await values("Edda")).toEqual(["Ombrel", "analyst"]);
});

test("a trip that is called off is void, and an ending that ends nothing says so", async () => {
  const { memory, tell, model } = await told();
  await tell("I'm going to Lisbon in May.", "I | travels to | Lisbon @ in May");
  await tell("Lisbon's off obviously.", "I | travels to | Lisbon ! ended");
  expect(model.prompts.at(-1)).toContain("Lisbon (planned from 2025-05-01)");
  expect((await memory.history()).facts).toEqual([]);
  expect((await tell("I sold the Kona.", "I | uses | Kona # car ! ended")).claims).toMatchObject([
    { outcome: "no_effect" },
  ]);
});

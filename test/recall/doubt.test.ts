import { expect, test } from "vitest";
import { manualClock } from "../support/open.js";
import { openToday, tell } from "./support.js";

const doubtsOf = ({ facts }) => facts.flatMap(({ object, doubt }) => (doubt ? [[object, doubt.sentence]] : []));

test("an update that gave no fact doubts the old value, until that is confirmed", async () => {
  const clock = manualClock("2025-03-01");
  const memory = await openToday({ clock });
  await tell(memory, "2025-01-10", "Tavish lives in Orlmouth.", ["Tavish", "located_in", "Orlmouth"]);
  clock.set("2025-12-01");
  const update = { noteId: "move", eventTime: "2025-09-01", extract: false };
  await memory.remember({ ...update, text: "It rained all week. Tavish moved to Dunhallow." });

  const { context, facts } = await memory.recall("Where does Tavish live?");
  const doubt = { noteId: "move", sentence: "Tavish moved to Dunhallow.", eventTime: "2025-09-01T00:00:00.000Z" };
  expect(facts).toMatchObject([{ object: "Orlmouth", standing: "holds", doubt }]);
  expect(context).toMatch(/^- MAY HAVE CHANGED: Tavish located in Orlmouth .*"Tavish moved to Dunhallow." \[move\]$/m);
  expect((await memory.profile({ speaker: "Tavish" })).facts).toMatchObject([{ doubt }]);
  expect((await memory.review({ kind: "doubted" })).items).toMatchObject([
    { noteId: "move", facts: [{ id: facts[0].id }] },
  ]);
  for (const times of [{ asOf: "2025-06-01" }, { knownAt: "2025-06-01" }])
    expect((await memory.recall("Where does Tavish live?", times)).context).not.toMatch(/CHANGED|Dunhallow/);

  await memory.confirm({ factId: facts[0].id });
  expect(doubtsOf(await memory.recall("Where does Tavish live?"))).toEqual([]);
});

test("another's move, a question, a guess, an earlier note and a retracted one raise no doubt", async () => {
  const memory = await openToday();
  await tell(memory, "2025-01-10", "Tavish lives in Orlmouth.", ["Tavish", "located_in", "Orlmouth"]);
  await tell(memory, "2024-01-01", "Tavish moved to Karn.");
  await tell(memory, "2025-02-01", "Joss moved to Dunhallow.");
  await tell(memory, "2025-03-01", "Has Tavish moved to Dunhallow?");
  await tell(memory, "2025-04-01", "Tavish works at Eskil.", ["Tavish", "works_at", "Eskil"]);
  await memory.remember({
    text: "Tavish moved to Pell.",
    speaker: "assistant",
    eventTime: "2025-05-01",
    extract: false,
  });
  await memory.retract({ noteId: (await tell(memory, "2025-06-01", "Tavish moved to Vell.")).noteId });
  const recalled = await memory.recall("Where does Tavish live?");
  expect(recalled.facts[0].object).toBe("Orlmouth");
  expect(doubtsOf(recalled)).toEqual([]);
});

test("the address is doubted once the home has changed", async () => {
  const memory = await openToday();
  const address = ["Edda", "has_attribute", "4 Mill Lane", { topic: "address" }];
  await tell(memory, "2025-01-10", "Edda is at 4 Mill Lane, Marrow.", ["Edda", "located_in", "Marrow"], address);
  await tell(memory, "2025-09-01", "Edda has settled in Vell.", ["Edda", "located_in", "Vell"]);
  expect(doubtsOf(await memory.recall("What is Edda's address?"))).toEqual([
    ["4 Mill Lane", "Edda has settled in Vell."],
  ]);
});

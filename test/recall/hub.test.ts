import { expect, test } from "vitest";
import { costOf } from "../../bench/speed/cost.js";
import { objectsOf } from "../support/open.js";
import { openToday, tell, textsOf } from "./support.js";

test("a hub's facts are found by slot, by value and by note, and its outdated notes are withheld", async () => {
  const memory = await openToday();
  const subject = "Liesl";
  const many = Array.from({ length: 250 }, (_, index) => [
    { subject, predicate: "has_attribute", topic: `score ${index}`, object: `${index} points` },
    { subject, predicate: "likes", object: `Song ${index}` },
  ]);
  await memory.assert(many.flat().map((claim) => ({ ...claim, eventTime: "2024-01-01" })));
  await tell(memory, "2025-01-01", "Liesl lives in Marrow.", [subject, "located_in", "Marrow"]);
  await tell(memory, "2025-02-01", "Liesl rows to work from Marrow.");
  await tell(memory, "2025-06-01", "Liesl moved to Vell.", [subject, "located_in", "Vell"]);
  await tell(memory, "2025-07-01", "Liesl has taken to kayaking.", [subject, "likes", "kayaking"]);
  await memory.assert({ subject, predicate: "has_attribute", topic: "locker code", object: "4471" });
  const recall = (question) => memory.recall(question, { speaker: subject, profile: false });

  const home = await recall("Where does Liesl live?");
  expect([objectsOf(home)[0], home.withheld]).toEqual(["Vell", 2]);
  expect(objectsOf(await recall("What is my locker code?"))[0]).toBe("4471");
  expect(objectsOf(await recall("Do I like Song 249?"))[0]).toBe("Song 249");
  expect(textsOf(await recall("taken"))).toContain("Liesl has taken to kayaking.");
  expect(objectsOf(await recall("Where did I live in March?"))[0]).toBe("Marrow");
});

test("recall reads no more of the database when a hub's slots double", async () => {
  const memory = await openToday();
  const subject = "Liesl";
  await tell(memory, "2025-01-01", "Liesl lives in Marrow.", [subject, "located_in", "Marrow"]);
  const hitsAfterMore = async (first: number) => {
    const topics = Array.from({ length: 400 }, (_, index) => `score ${first + index}`);
    await memory.assert(topics.map((topic) => ({ subject, predicate: "has_attribute", topic, object: "1" })));
    return (await costOf(() => memory.recall("Where do I live?", { speaker: subject, countUse: false }))).dbHits;
  };
  const [before, after] = [await hitsAfterMore(0), await hitsAfterMore(400)];
  expect(before).toBeGreaterThan(0);
  expect(after / before).toBeLessThan(1.1);
});

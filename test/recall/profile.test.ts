import { expect, test } from "vitest";
import { tokensOf } from "../../src/recall/context/tokens.js";
import { manualClock, newScope, objectsOf, open } from "../support/open.js";
import { openToday, TODAY, tell } from "./support.js";

const mine = (predicate, object, topic = undefined, fields = {}) => ({
  ...{ subject: "Liesl", predicate, object, topic, eventTime: "2025-01-01" },
  ...fields,
});
const CORE = [
  mine("located_in", "Vell"),
  mine("has_attribute", "vegan", "diet"),
  mine("has_attribute", "peanuts", "allergy"),
  mine("prefers", "never book anything before 10am", "instruction"),
];
const speaker = "Liesl";

test.each([60, 400])("the core facts lead every context, before %i newer likes", async (count) => {
  const memory = await openToday();
  const likes = Array.from({ length: count }, (_, index) => mine("likes", `Song ${index}`));
  await memory.assert([...CORE, ...likes.map((like) => ({ ...like, eventTime: "2025-06-01" }))]);
  await tell(memory, "2025-07-01", "The gutter leaks at the back.");

  const profile = await memory.profile({ speaker });
  expect(objectsOf(profile)).toEqual(["never book anything before 10am", "peanuts", "Vell", "vegan"]);
  const opening = profile.context.replace("</factline>", "");
  const dinner = await memory.recall("book me dinner for saturday", { speaker });
  expect(dinner.context.startsWith(opening)).toBe(true);
  expect(objectsOf(dinner)).toEqual(expect.arrayContaining(objectsOf(profile)));
  expect(await memory.recall("Why is the sky blue?", { speaker })).toMatchObject({ ...profile, episodes: [] });
  expect((await memory.recall("Why is the sky blue?", { speaker, profile: false })).context).toBe("");
  expect((await memory.profile({ speaker: "Joss" })).context).toBe("");
});

test("a short budget gives each slot a place before any gets a second", async () => {
  const memory = await openToday();
  const rules = Array.from({ length: 30 }, (_, n) => mine("prefers", `rule ${n}`, "instruction", { alongside: true }));
  await memory.assert([...CORE.slice(0, 3), ...rules]);
  const profile = await memory.profile({ speaker, maxTokens: 200 });
  expect(tokensOf(profile.context)).toBeLessThanOrEqual(200);
  expect(objectsOf(profile)).toEqual(expect.arrayContaining(["peanuts", "Vell", "vegan"]));
  expect(await memory.profile({ speaker, maxTokens: 5 })).toEqual({ context: "", facts: [] });
});

test("a scope's `about` and its declared core slots are in every speaker's profile", async () => {
  const topics = [{ name: "rack", predicate: "has_attribute", core: true }];
  const memory = await openToday({}, { about: "Quillon", topics });
  await memory.assert([
    CORE[0],
    { subject: "Quillon", predicate: "uses", topic: "database", object: "Postgres" },
    { subject: "Quillon", predicate: "has_attribute", topic: "rack", object: "B4" },
    { subject: "Quillon", predicate: "uses", topic: "linter", object: "Biome" },
  ]);
  expect(objectsOf(await memory.profile({ speaker }))).toEqual(["Vell", "B4", "Postgres"]);
});

test("a pin follows its slot, survives export and restore, and comes off", async () => {
  const factline = await open({ clock: manualClock(TODAY) });
  const [memory, copy] = [factline.scope(newScope()), factline.scope(newScope())];
  await memory.assert([mine("uses", "Volvo", "car"), mine("likes", "jazz"), mine("likes", "opera")]);
  const idOf = async (scope, object) => (await scope.history({ object })).facts[0].id;
  for (const object of ["Volvo", "jazz"]) await memory.pin({ factId: await idOf(memory, object) });
  await memory.assert(mine("uses", "Skoda", "car", { eventTime: "2025-06-01" }));
  expect(objectsOf(await memory.profile({ speaker }))).toEqual(["Skoda", "jazz"]);
  await expect(memory.pin({ factId: await idOf(memory, "Volvo") })).rejects.toThrow("is superseded");
  await expect(memory.pin({ factId: "nothing" })).rejects.toMatchObject({ code: "not_found" });

  await copy.restore(memory.export());
  expect(objectsOf(await copy.profile())).toEqual(["Skoda", "jazz"]);
  await copy.unpin({ factId: await idOf(copy, "Skoda") });
  expect(objectsOf(await copy.profile())).toEqual(["jazz"]);
  expect(objectsOf(await memory.profile())).toEqual(["Skoda", "jazz"]);
});

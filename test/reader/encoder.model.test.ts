import { expect, test } from "vitest";
import { slotsAskedBy } from "../../src/reader/encoder/asked.js";
import { EMBEDDED_READER } from "../../src/settings.js";
import { objectsOf, openMemory } from "../support/open.js";

const open = () => openMemory({ model: EMBEDDED_READER });

test("an update in other words lands in the old value's slot, and a gym is no employer", async () => {
  const memory = await open();
  for (const [eventTime, text] of [
    ["2025-01-10", "I work at Marrow & Finch, and I bank with Nordvik Savings."],
    ["2025-03-02", "I joined Ironleaf Fitness today. What's a sensible first workout?"],
    ["2025-06-20", "My current account is with Monzo these days. How do I move a direct debit?"],
  ])
    await memory.remember({ text, eventTime, speaker: "Edda" });

  expect(objectsOf(await memory.current({ subject: "Edda", predicate: "works_at" }))).toEqual(["Marrow & Finch"]);
  const { facts } = await memory.current({ subject: "Edda", predicate: "uses" });
  expect(Object.fromEntries(facts.map(({ topic, object }) => [topic, object]))).toEqual({
    bank: "Monzo",
    gym: "Ironleaf Fitness",
  });
});

test("it reads other people, dates and endings, with names in any script", async () => {
  const text = "🎉 My sister Zoë moved from Łódź to Tromsø in March 2024.";
  const { claims } = await (await open()).remember({ text, eventTime: "2025-01-10", speaker: "Edda" });
  expect(claims.filter(({ predicate }) => predicate === "located_in")).toMatchObject([
    { subject: "Zoë", object: "Łódź", stance: "ended" },
    { subject: "Zoë", object: "Tromsø", stance: "holds", validFrom: expect.stringContaining("2024-03") },
  ]);
});

test.each([
  "Is Vitest any better than Jest?",
  "I might move to Lisbon one day.",
  "Ich wohne in Köln und arbeite bei Bayer.",
  "Vivo en Valencia y mi hermano se llama Andrés.",
])("it stores nothing for: %s", async (text) => {
  const { claims, state } = await (await open()).remember({ text });
  expect(state).not.toBe("failed");
  expect(claims.filter(({ outcome }) => outcome !== "rejected")).toEqual([]);
});

test("it says which slot a question asks for", async () => {
  expect((await slotsAskedBy("Who do I work for?"))[0]?.slot).toBe("employer");
  expect((await slotsAskedBy("Which database does Quillon run on?"))[0]?.slot).toBe("database");
});

test("a project's slot with no subject is the project's, and the speaker keeps their own", async () => {
  const memory = await openMemory({ model: EMBEDDED_READER }, { about: "Atlas" });
  await memory.remember({ text: "Switched the database to MySQL.", speaker: "Edda" });
  await memory.remember({ text: "I am allergic to peanuts.", speaker: "Edda" });
  const { facts } = await memory.current();
  expect(Object.fromEntries(facts.map(({ object, subject }) => [object, subject]))).toEqual({
    MySQL: "Atlas",
    peanuts: "Edda",
  });
});

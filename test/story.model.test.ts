import { expect, inject, test } from "vitest";
import { CUSTOMER, QUESTIONS, STORY, STORY_END } from "../examples/story.js";
import { importFiles } from "../src/importers/index.js";
import { newScope, objectsOf, open } from "./support/open.js";

test("the real reader gets the story of `npm start` right, now and at earlier dates", async () => {
  const factline = await open(inject("models"));
  const memory = factline.scope(newScope());
  const report = await importFiles(factline, [STORY], { scope: memory.scope, about: CUSTOMER });
  expect(report).toMatchObject({ failed: 0, refused: 0 });

  const valuesAt = async (asOf: string) => {
    const { facts } = await memory.current({ subject: CUSTOMER, asOf });
    return facts.map(({ object }) => object).toSorted();
  };
  expect(await valuesAt("2025-02-01")).toEqual(["AWS", "Ingrid Solberg", "Starter", "email"]);
  expect(await valuesAt("2025-05-01")).toEqual(["AWS", "Business", "Ingrid Solberg", "phone"]);
  expect(await valuesAt("2025-05-20")).toEqual(["AWS", "Business", "phone"]);
  expect(await valuesAt("2025-09-30")).toEqual(["Business", "Google Cloud", "Mateo Quiroga", "Postgres", "Slack"]);
  expect(objectsOf(await memory.current({ subject: "Mateo Quiroga", predicate: "located_in" }))).toEqual(["Valencia"]);

  const plan = { subject: CUSTOMER, predicate: "subscribes_to" } as const;
  expect(objectsOf(await memory.history({ ...plan, status: "superseded" }))).toEqual(["Starter"]);
  expect((await memory.current(plan)).challengers).toMatchObject([{ object: "Starter" }]);
  const siblings = await memory.related("Mateo Quiroga", "sibling_of");
  expect(siblings.map(({ name }) => name).toSorted()).toEqual(["Andres", "Lucia"]);

  for (const { question, right } of QUESTIONS) {
    const { values, notes } = await memory.ask(question, { asOf: STORY_END });
    expect(values, question).toEqual([expect.stringContaining(right)]);
    expect(notes, question).not.toHaveLength(0);
  }
}, 240_000);

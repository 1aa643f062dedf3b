import { expect, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { openMemory, runCypher } from "../support/open.js";
import { arrowsIn, SAVED_QUERIES, savedQueriesOn } from "./saved-queries.js";
import { openStory } from "./story.js";

const claimsOf = (lines: string, rest = {}) =>
  lines.split(", ").map((line) => {
    const [subject, predicate, object, topic] = line.split(" ");
    return { subject, predicate, object, topic, ...rest };
  });

test("the tables show each value with its topic, period and note", async () => {
  const { memory, scope } = await openStory();
  const run = savedQueriesOn(scope);
  expect((await run("slot-history", { name: "Aldersea", predicate: "uses" })).map(Object.values)).toEqual([
    ["Aldersea", "database", "MySQL", "2023-06-01", "2025-02-10", "system_of_record", 1],
    ["Aldersea", "database", "Postgres", "2025-02-10", null, "system_of_record", 1],
  ]);
  const changes = (await run("latest-changes")).map(Object.values);
  expect(changes[0]).toEqual(["Edda LOCATED_IN", null, "Marrow", "Vell", "2024-11-01", "2025-09-22"]);
  expect(changes).toHaveLength(6);

  const similar = await run("similar-episodes", { noteId: "upgrade" });
  expect([similar.length, similar[0].noteId]).toEqual([10, "account"]);

  const claims = claimsOf("Aldersea subscribes_to Plus");
  await memory.remember({ noteId: "upgrade", text: "Aldersea has Plus.", claims });
  expect(await run("provenance", { name: "Aldersea" })).toMatchObject([
    { fact: "Aldersea USES Postgres", topic: "database", by: "service catalogue", noteId: "migration" },
    { fact: "Aldersea SUBSCRIBES_TO Plus", said: "Aldersea has Plus.", noteId: "upgrade" },
    { fact: "Edda WORKS_AT Aldersea", noteId: "new-job" },
  ]);

  await memory.remember({ noteId: "visit", text: "Joss likes Vel.", claims: claimsOf("Joss likes Vel") });
  await memory.alias({ from: "Vel", to: "Vell" });
  for (const name of ["vell", "VEL"])
    expect((await run("mentions", { name })).map(({ episode }) => episode.properties.noteId)).toEqual([
      "visit",
      "move",
    ]);
});

test("siblings, changes at either end of a couple, namesakes and large scopes", async () => {
  const memory = await openMemory();
  const run = savedQueriesOn(memory.scope);
  const siblingsOf = async (name: string) =>
    (await run("siblings", { name })).map(({ sibling }) => sibling.properties.name);
  await memory.assert([
    ...claimsOf("Mia parent_of Edda, Mia parent_of Joss, Ulf parent_of Edda, Ulf parent_of Joss, Edda sibling_of Lina"),
    ...claimsOf("Pia parent_of Ada, Pia parent_of Ben, Gus parent_of Ben, Gus parent_of Cleo"),
    ...claimsOf("Ada sibling_of Ben, Ben sibling_of Cleo"),
    ...claimsOf("Wim partner_of Carl, Wim likes Jazz", { eventTime: "2020-01-01" }),
    ...claimsOf("Wim partner_of Xia, Wim dislikes Jazz", { eventTime: "2021-01-01" }),
    ...["a", "b"].map((key) => ({
      subject: { name: "John Smith", key },
      predicate: "works_at",
      object: `Firm ${key}`,
    })),
    ...Array.from({ length: 340 }, (_, index) => ({ subject: `P${index}`, predicate: "likes", object: "Tea" })),
  ]);
  expect(await siblingsOf("joss")).toEqual(["Edda", "Lina"]);
  expect(await siblingsOf("Ada")).toEqual(["Ben"]);
  expect(arrowsIn(await run("siblings", { name: "Ada" }))).toEqual(["Ada sibling_of Ben"]);
  expect(await run("latest-changes")).toMatchObject([
    { slot: "Wim LIKES", was: "likes Jazz", became: "dislikes Jazz" },
    { slot: "Wim PARTNER_OF", was: "Carl", became: "Xia" },
  ]);
  const employers = async (name: string) =>
    (await run("slot-history", { name, predicate: "works_at" })).map(({ of, value }) => `${of}: ${value}`);
  expect(await employers("john smith")).toEqual(["John Smith (key a): Firm a", "John Smith (key b): Firm b"]);
  expect(await run("current-facts")).toHaveLength((await memory.current()).facts.length);
});

test("the parameters that `factline browser` prints give every query something to show", async () => {
  const { memory, scope } = await openStory({}, `${crypto.randomUUID()} "a"\\ \u009b'`);
  await memory.assert(claimsOf("Perrin located_in Karn, Perrin located_in Pell"));
  const { stdout } = await (await commandLine({}, { FACTLINE_SCOPE: scope })).run("browser");
  expect(stdout).not.toContain("\u009b");
  const [{ parameters }] = await runCypher(`RETURN ${/:params (.*)/.exec(stdout)?.[1]} AS parameters`);
  expect(parameters).toMatchObject({ scope, name: "Edda" });

  const run = savedQueriesOn(scope);
  for (const name of Object.keys(SAVED_QUERIES)) expect(await run(name, parameters), name).not.toEqual([]);
});

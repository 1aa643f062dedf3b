import fc from "fast-check";
import { expect, test } from "vitest";
import { manualClock, openMemory } from "../support/open.js";
import { arrowOf, arrowsIn, arrowsOf, savedQueriesOn } from "./saved-queries.js";

const SEED = 16;
const day = (count: number) => new Date(Date.UTC(2020, 0, 1 + count)).toISOString();

/** Four parents and six children. Each child has up to two known parents, and some pairs are stated siblings. */
const family = fc.record({
  parents: fc.array(fc.subarray([0, 1, 2, 3], { maxLength: 2 }), { minLength: 6, maxLength: 6 }),
  genders: fc.array(fc.constantFrom("female", "male", null), { minLength: 4, maxLength: 4 }),
  siblings: fc.array(fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 2, maxLength: 2 }), { maxLength: 6 }),
  partner: fc.nat(3),
});

test("Siblings and Family tree agree with the library on generated families", async () => {
  const memory = await openMemory();
  const run = savedQueriesOn(memory.scope);
  const families = fc.sample(family, { seed: SEED, numRuns: 8, unbiased: true });
  const claims = families.flatMap(({ parents, genders, siblings, partner }, index) => {
    const [parent, child] = ["P", "C"].map((letter) => (own: number) => `${letter}${own}f${index}`);
    return [
      ...parents.flatMap((own, at) => own.map((one) => [parent(one), "parent_of", child(at)])),
      ...siblings.map(([one, other]) => [child(one), "sibling_of", child(other)]),
      ...genders.flatMap((gender, at) => (gender ? [[parent(at), "has_attribute", gender, "gender"]] : [])),
      [parent(partner), "partner_of", parent((partner + 1) % 4)],
    ];
  });
  await memory.assert(claims.map(([subject, predicate, object, topic]) => ({ subject, predicate, object, topic })));
  const ties = (await memory.current({ limit: 10_000 })).facts.filter(({ topic }) => topic === null);

  let found = 0;
  for (const index of families.keys()) {
    for (const name of [0, 1, 2, 3, 4, 5].map((own) => `C${own}f${index}`)) {
      const certain = (await memory.related(name, "sibling")).filter(({ assumes }) => !assumes);
      const shown = (await run("siblings", { name })).map(({ sibling }) => sibling.properties.name);
      expect(shown, `${name} in ${JSON.stringify(families[index])}`).toEqual(certain.map(({ name }) => name).sort());
      found += shown.length;
    }
    const name = `C0f${index}`;
    let [members, near] = [[name], []];
    for (let hop = 0; hop < 4; hop++) {
      near = ties.filter(({ subject, object }) => members.includes(subject) || members.includes(object));
      members = near.flatMap(({ subject, object }) => [subject, object]);
    }
    expect(arrowsIn(await run("family-tree", { name }))).toEqual(arrowsOf(near));
  }
  expect(found).toBeGreaterThan(5 * families.length);
});

const PEOPLE = ["Wim", "Carl", "Zoë O'Strauß", "Xia"];
const SLOTS = [
  { predicate: "partner_of", objects: PEOPLE },
  { predicate: "located_in", objects: ["Vell", "Marrow", "Karn"] },
  { predicate: "uses", topic: "database", objects: ["Postgres", "Redis"] },
  { predicate: "uses", topic: "cache", objects: ["Postgres", "Redis"] },
  { predicate: "likes", objects: ["Jazz"] },
  { predicate: "dislikes", objects: ["Jazz"] },
];
const said = fc.record({
  subject: fc.constantFrom(...PEOPLE),
  slot: fc.constantFrom(...SLOTS),
  pick: fc.nat(11),
  source: fc.constantFrom("user_statement", "user_statement", "user_statement", "system_of_record", "agent_inference"),
  stance: fc.constantFrom("holds", "holds", "holds", "holds", "ended"),
  on: fc.nat(30),
});

test("the other queries agree with the library on a generated history, for any spelling or alias", async () => {
  const clock = manualClock(day(400));
  const memory = await openMemory({ clock }, { about: "Wim" });
  const run = savedQueriesOn(memory.scope);
  const claims = fc
    .sample(said, { seed: SEED, numRuns: 90, unbiased: true })
    .map(({ slot: { objects, ...slot }, pick, on, ...rest }) => ({
      ...{ ...slot, ...rest },
      object: objects[pick % objects.length],
      eventTime: day(10 * on),
    }))
    .filter(({ subject, object }) => subject !== object);
  // Each batch is recorded on a day of its own, in no order of event time.
  for (let batch = 0; batch < 6; batch++) {
    clock.set(day(400 + 10 * batch));
    await memory.assert(claims.filter((_, index) => index % 6 === batch));
  }
  await memory.assert(["Vell", "Karn"].map((object) => ({ subject: "Yara", predicate: "located_in", object })));
  await memory.assert({ subject: "Zed", predicate: "likes", object: "Tea" });
  await memory.alias({ from: "Zo", to: "Zed" });
  await memory.alias({ from: "Zed", to: "Zoë O'Strauß" });
  await memory.alias({ from: "Xia", to: "Carl" });
  await memory.unalias({ from: "Xia" });
  clock.set(day(500));

  const now = await memory.current();
  expect(arrowsIn(await run("current-facts"))).toEqual(arrowsOf(now.facts));
  for (const times of [0, 1, 2, 3].map((step) => ({ asOf: day(95 * step + 5), knownAt: day(405 + 15 * step) }))) {
    const { asOf, knownAt } = times;
    expect(arrowsIn(await run("as-of", times))).toEqual(arrowsOf((await memory.current({ asOf })).facts));
    expect(arrowsIn(await run("known-at", times))).toEqual(arrowsOf((await memory.current({ knownAt })).facts));
    expect(arrowsIn(await run("as-of-known-at", times))).toEqual(arrowsOf((await memory.current(times)).facts));
  }

  const inTable = ({ subject, predicate, object, topic }) => `${subject} ${predicate} ${object} ${topic}`.toLowerCase();
  const cells = (rows, column: string) => rows.map((row) => `${row[column]} ${row.topic}`.toLowerCase()).sort();
  expect(now.challengers).not.toEqual([]);
  expect(cells(await run("challengers"), "claim")).toEqual(now.challengers.map(inTable).sort());

  const inConflict = [];
  for (const fact of now.facts) {
    const { subject, predicate, object, topic } = fact;
    if ((await memory.current({ subject, predicate, object, topic: topic ?? undefined })).status === "conflict")
      inConflict.push(fact);
  }
  expect(arrowsIn(await run("conflicts"))).toEqual(arrowsOf(inConflict));
  expect(arrowsOf(inConflict)).toContain("Yara located_in Vell");

  const changes = await run("latest-changes");
  const superseded = (await memory.history({ status: "superseded" })).facts;
  const replaced = changes.map(({ slot, was, topic, on }) => {
    const [, subject, predicate] = /(.*) (\S+)/.exec(slot);
    const object = was.replace(/^(dis)?likes /, "");
    return `${arrowOf({ subject, predicate: predicate.toLowerCase(), object, topic })} ${on}`;
  });
  expect(new Set(replaced)).toEqual(new Set(superseded.map((fact) => `${arrowOf(fact)} ${fact.validTo.slice(0, 10)}`)));
  expect(changes.filter(({ was, became }) => was === became)).toEqual([]);

  for (const name of ["wim", "I", " CARL ", "xia", "ZOE\u0308  O’STRAUSS", "zo", "Ｚed", "postgres", "Nobody"]) {
    const [own, theirs] = [await memory.trace({ subject: name }), await memory.trace({ object: name })];
    const facts = [...new Map([...own.facts, ...theirs.facts].map((fact) => [fact.id, fact])).values()];
    expect(facts.length > 0, name).toBe(name !== "Nobody");
    expect(arrowsIn(await run("one-entity", { name })), name).toEqual(arrowsOf(facts));
    expect((await run("provenance", { name })).map(({ noteId, topic }) => `${noteId} ${topic}`).sort(), name).toEqual(
      facts.map(({ note, topic }) => `${note.noteId} ${topic}`).sort(),
    );
    for (const predicate of ["PARTNER_OF", "Located in", "uses"]) {
      const rows = await run("slot-history", { name, predicate });
      const history = await memory.history({ subject: name, predicate: predicate.toLowerCase().replace(" ", "_") });
      expect(rows.map(({ topic, value, from, to }) => [topic, value, from, to]).sort(), name).toEqual(
        history.facts
          .map(({ topic, object, validFrom, validTo }) => [
            topic,
            object,
            validFrom.slice(0, 10),
            validTo?.slice(0, 10) ?? null,
          ])
          .sort(),
      );
    }
  }
});

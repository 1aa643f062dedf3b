import fc from "fast-check";
import { expect, test } from "vitest";
import { episodeTexts } from "../../src/english/sentences.js";
import { resolvers } from "../memory/support/results.js";
import { newScope, objectsOf, open, openMemory } from "../support/open.js";
import { readingBy, ScriptedModel, scripted } from "../support/scripted.js";
import { holdersOf, INTACT } from "./support.js";

const HERS = {
  "Zelda Marsh lives in Vell.": "Zelda Marsh | located in | Vell",
  "Zelda likes jazz.": "Zelda | likes | jazz",
  "Zelda Marsh's email is zm77@post.example.": "Zelda Marsh | has attribute | zm77@post.example # email address",
  "Joss reports to Zelda Marsh.": "Joss | reports to | Zelda Marsh",
};
const UNREAD = ["Zelda is off sick.", "Ask Ms Marsh.", "Write to zelda.marsh@work.example.", "ZELDA MARSH called."];
const OTHERS = {
  "Joss owns Skerry.": "Joss | owns | Skerry",
  "Zelda Quist lives in Karn.": "Zelda Quist | located in | Karn",
  "Tom Marsh likes golf.": "Tom Marsh | likes | golf",
};
const UNREAD_OTHERS = ["Zelda Quist is on leave.", "We walked over the marsh."];

test("after erasing, her name is only in notes that were listed, and nothing of anyone else is lost", async () => {
  const factline = await open({ model: scripted({ ...HERS, ...OTHERS }) });
  const [first, ...rest] = [...Object.keys({ ...HERS, ...OTHERS }), ...UNREAD, ...UNREAD_OTHERS];
  const stories = fc.shuffledSubarray(rest, { minLength: 6 }).map((texts) => [...texts, first]);
  const property = fc.asyncProperty(stories, async (texts) => {
    const memory = factline.scope(newScope());
    for (const [index, text] of texts.entries()) await memory.remember({ text, noteId: `n${index}` });
    const { undecided } = await memory.erase({ entity: "Zelda Marsh" });

    const left = (await memory.notes()).notes.map(({ text }) => text);
    const theirs = texts.filter((text) => text in OTHERS || UNREAD_OTHERS.includes(text));
    expect(left).toEqual(expect.arrayContaining(theirs));
    const values = theirs.flatMap((text) => OTHERS[text]?.split(" | ").at(-1) ?? []);
    expect(objectsOf(await memory.current())).toEqual(expect.arrayContaining(values));

    for (const noteId of undecided) await memory.erase({ noteId });
    const { context } = await memory.recall("Zelda Marsh", { audit: true });
    let shown = context + (await memory.ask("Where does Zelda live?")).facts.map(({ subject }) => subject);
    for await (const line of memory.export()) shown += line;
    expect(shown.replace(/zelda quist|tom marsh/gi, "")).not.toMatch(/zelda|marsh|zm77/i);
    expect(await memory.rebuild()).toEqual(INTACT);
  });
  await fc.assert(property, { seed: 15, numRuns: 6, endOnFailure: true });
});

test("a note that may be about a namesake is listed, and one that is known to be is left", async () => {
  const memory = await openMemory();
  const [one, two] = ["1", "2"].map((key) => ({ name: "John Smith", key }));
  for (const subject of [one, two]) await memory.assert({ subject, predicate: "located_in", object: "Vell" });
  await memory.remember({ text: "John Smith called.", noteId: "either", wait: false });
  await memory.remember({ text: "John Smith paid.", noteId: "first", entities: [one] });
  await memory.remember({ text: "John Smith left.", noteId: "second", entities: [two] });
  expect(await memory.erase({ entity: one })).toMatchObject({
    undecided: ["either"],
    notes: expect.arrayContaining(["first"]),
  });
  expect((await memory.notes()).notes.map(({ noteId }) => noteId)).toEqual(["second", "either"]);
  await memory.drop();
});

test("her address, her name in metadata, and her name cut by the end of an episode all go", async () => {
  const memory = await openMemory();
  await memory.assert({
    subject: "Zelda Marsh",
    predicate: "has_attribute",
    topic: "phone number",
    object: "555 0177",
  });
  const filler = episodeTexts("word ".repeat(2000))[0];
  const cut = `${filler.slice(0, -10)}Zelda Marsh and ${filler}`;
  const text = [cut, `a ${cut}`, `a b ${cut}`].find((one) => episodeTexts(one)[0].trimEnd().endsWith("Zelda"));
  await memory.remember({ text, extract: false });
  await memory.remember({ text: "Ring 555 0177.", extract: false });
  await memory.remember({ text: "Paid.", metadata: { customer: "Zelda Marsh" }, extract: false });
  expect((await memory.erase({ entity: "Zelda Marsh" })).undecided).toEqual([]);
  for (const word of ["zelda", "marsh", "555 0177"]) expect(await holdersOf(memory.scope, word)).toEqual([]);
});

test("a reading that is under way does not bring her back", async () => {
  const [asked, erased] = [resolvers(), resolvers()];
  const script = { ...HERS, "She moved to Karn.": "Zelda Marsh | located in | Karn" };
  const model = new ScriptedModel(async (prompt) => {
    if (prompt.endsWith("Karn.")) await Promise.all([asked.resolve(), erased.promise]);
    return readingBy(script)(prompt);
  });
  const memory = await openMemory({ model });
  await memory.remember({ text: "Zelda Marsh lives in Vell.", conversation: "call" });
  const reading = memory.remember({ text: "She moved to Karn.", conversation: "call" });
  await asked.promise;
  await memory.erase({ entity: "Zelda Marsh" }).finally(erased.resolve);
  expect(await reading).toMatchObject({ state: "read", claims: [{ outcome: "rejected" }] });
  expect(await holdersOf(memory.scope, "zelda")).toEqual([]);
});

test("an erased note's value does not live on in its confirmation", async () => {
  const memory = await openMemory();
  const { noteId } = await memory.assert({ subject: "Edda", predicate: "located_in", object: "Zq7town" });
  await memory.confirm({ factId: (await memory.current()).facts[0].id });
  expect((await memory.erase({ noteId })).notes).toHaveLength(2);
  expect(await holdersOf(memory.scope, "zq7town")).toEqual([]);
});

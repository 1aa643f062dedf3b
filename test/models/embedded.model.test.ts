import { execa } from "execa";
import { expect, test } from "vitest";
import { READER } from "../../src/models/embedded/catalogue.js";
import { embeddedEmbedder } from "../../src/models/embedded/embedder.js";
import { Encoder } from "../../src/models/embedded/encoder.js";
import { loadReranker } from "../../src/models/embedded/reranker.js";
import { packageRoot } from "../../src/package-root.js";

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, index) => sum + value * b[index], 0);

test("the reranker gives the scores on its model card", async () => {
  const scores = await (await loadReranker()).score("How many people live in Berlin?", [
    "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
    "Berlin is well known for its museums.",
  ]);
  expect(scores).toEqual([expect.closeTo(8.607138, 3), expect.closeTo(-4.320078, 3)]);
});

test("the reranker takes a query and passages of any length", async () => {
  const scores = await (await loadReranker()).score("why ".repeat(600), ["", "because ".repeat(600)]);
  expect(scores.filter(Number.isFinite)).toHaveLength(2);
});

test("a question is nearest to the note that answers it, and a note's vector does not depend on its batch", async () => {
  const notes = [
    "The invoice is overdue.",
    "Dana's home is in the capital of Norway.",
    "Dana plays the cello at night.",
    "",
  ];
  const vectors = await embeddedEmbedder.embed(notes);
  const question = await embeddedEmbedder.embedQuery("Where does Dana live?");
  const similarities = vectors.map((vector) => dot(vector, question));

  expect(similarities.indexOf(Math.max(...similarities))).toBe(1);
  for (const [index, note] of notes.entries())
    expect(dot((await embeddedEmbedder.embed([note]))[0], vectors[index])).toBeCloseTo(1, 5);
});

test("the end of a long text counts, and the event loop turns meanwhile", async () => {
  const filler = "We talked about the weather. ".repeat(90);
  const question = await embeddedEmbedder.embedQuery("Who keeps bees?");
  let turns = 0;
  const timer = setInterval(() => turns++, 1);
  const [without, within] = await embeddedEmbedder.embed([filler, `${filler} Osk keeps bees.`]);
  clearInterval(timer);

  expect(dot(within, question)).toBeGreaterThan(dot(without, question));
  expect(turns).toBeGreaterThan(10);
});

test("tokens have the offsets of their text, and a special token in a note stays text", async () => {
  const { tokenizer } = await Encoder.load(READER);
  const text = "Zoë 🎉 in  Köln <s>";
  const tokens = tokenizer.tokens(text);
  expect(tokens.map(({ start, end }) => text.slice(start, end)).join("|")).toBe("Z|o|ë|🎉|🎉|🎉|in||K|ö|ln|<|s|>");
  expect(tokens.map(({ id }) => id)).not.toContain(tokenizer.idOf("<s>"));
});

test("a process that exits while a model is at work keeps its exit code", async () => {
  const program = `
    import { embeddedEmbedder } from "./dist/src/models/embedded/embedder.js";
    await embeddedEmbedder.embed(["Loaded."]);
    embeddedEmbedder.embed(["word ".repeat(500)]);
    setTimeout(() => process.exit(7), 30);`;
  const run = execa({ cwd: packageRoot, reject: false });
  expect((await run`${process.execPath} --input-type=module --eval ${program}`).exitCode).toBe(7);
});

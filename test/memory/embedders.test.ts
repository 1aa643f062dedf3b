import { afterAll, beforeEach, expect, test } from "vitest";
import { fakeOllama } from "../support/fake-ollama.js";
import { emptyDatabase, objectsOf, open, runCypher } from "../support/open.js";
import { WordEmbeddings } from "../support/scripted.js";

beforeEach(emptyDatabase);
afterAll(emptyDatabase);

const using = (name: string, dimensions: number) => open({ embeddings: new WordEmbeddings(name, dimensions) });
const note = (object: string) => ({
  text: `Bram owns ${object}.`,
  claims: [{ subject: "Bram", predicate: "owns", object } as const],
});
const vectorSizes = async () =>
  (await runCypher("MATCH (e:Episode) RETURN size(e.embedding) AS size ORDER BY size")).map(({ size }) => size);

test.each([
  ["first", 12],
  ["second", 8],
])(
  "vectors from %s in %i dimensions are refused, naming both embedders, and the facts are kept",
  async (name, size) => {
    await (await using("first", 8)).scope("one").remember(note("Skerry"));
    const factline = await using(name, size);
    const refusal = expect.stringMatching(new RegExp(`"first" \\(8 .*"${name}" \\(${size} .*factline reembed`));
    expect(await factline.scope("one").remember(note("Dart"))).toMatchObject({ state: "read", warnings: [refusal] });
    expect(await factline.work()).toMatchObject({ embedded: 0, warnings: [refusal] });
    expect(await factline.probe()).toContainEqual({ name: "embedding", ok: false, detail: refusal });
    expect(await vectorSizes()).toEqual([8, null]);
    expect(objectsOf(await factline.scope("one").current())).toEqual(["Skerry", "Dart"]);
  },
);

test("`reembed` changes every scope's vectors and the index, and nothing else", async () => {
  const old = await using("first", 8);
  await old.scope("one").remember(note("Skerry"));
  await old.scope("two").remember(note("Dart"));
  const before = await old.scope("one").trace();

  expect(await (await using("second", 12)).reembed()).toEqual({ embedded: 2 });
  expect(await vectorSizes()).toEqual([12, 12]);
  expect(
    await runCypher("SHOW VECTOR INDEXES YIELD options RETURN options.indexConfig.`vector.dimensions` AS size"),
  ).toEqual([{ size: 12 }]);
  expect(await old.scope("one").trace()).toEqual(before);
  expect((await old.scope("one").remember(note("Gull"))).warnings).toEqual([expect.stringContaining('"second"')]);
});

test.each([
  ["too few", []],
  ["not numbers", [[Number.NaN, 1]]],
  ["all zero", [[0, 0]]],
])("vectors that are %s are not stored, and do not become the database's space", async (_, vectors) => {
  const embeddings = Object.assign(new WordEmbeddings("broken"), { embedDocuments: async () => vectors });
  const receipt = await (await open({ embeddings })).scope("one").remember(note("Skerry"));
  expect(receipt.warnings).toEqual([expect.stringContaining('"broken"')]);
  expect(await (await using("first", 8)).work()).toMatchObject({ embedded: 1, warnings: [] });
});

test("vectors that were stored without a model's prefixes go on without them, until `reembed`", async () => {
  await (await using("nomic-embed-text", 64)).scope("one").remember(note("Skerry"));
  const ollama = await fakeOllama();
  const factline = await open({ embeddings: "nomic-embed-text:latest", ollamaUrl: ollama.url });
  const sentFor = async (object: string) => {
    ollama.requests.length = 0;
    expect((await factline.scope("one").remember(note(object))).warnings ?? []).toEqual([]);
    await factline.probe();
    return ollama.requests.flatMap(({ body }) => body.input ?? []);
  };

  expect(await sentFor("Dart")).toEqual([expect.not.stringContaining("search_"), "Marit works at Eskil."]);
  await factline.reembed();
  expect(await sentFor("Gull")).toEqual([
    expect.stringMatching(/^search_document: .*Gull/),
    "search_query: Marit works at Eskil.",
  ]);
});

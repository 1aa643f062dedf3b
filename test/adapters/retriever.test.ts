import { BaseRetriever } from "@langchain/core/retrievers";
import { expect, test } from "vitest";
import { FactlineRetriever } from "../../src/langchain/index.js";
import { openMemory } from "../support/open.js";
import { scripted } from "../support/scripted.js";

const script = {
  "Tavish lives in Orlmouth.": "Tavish | located in | Orlmouth",
  "Tavish moved to Dunhallow.": "Tavish | located in | Dunhallow",
  "Tavish works at Harbour Mills.": "Tavish | works at | Harbour Mills",
};

async function remembered() {
  const memory = await openMemory({ model: scripted(script) });
  for (const [index, text] of Object.keys(script).entries())
    await memory.remember({ text, noteId: `mail-${index}`, origin: "inbox", eventTime: `202${index}-05-01` });
  return memory;
}

test("its documents are what still holds, each with the note to cite", async () => {
  const retriever = new FactlineRetriever({ memory: await remembered() });
  expect(retriever).toBeInstanceOf(BaseRetriever);
  const documents = await retriever.invoke("Where does Tavish live?");

  expect(documents[0]).toMatchObject({
    pageContent: "Tavish located_in Dunhallow (from 2021-05-01)",
    metadata: { kind: "fact", noteId: "mail-1", source: "user_statement", validTo: null },
  });
  expect(documents.find(({ pageContent }) => pageContent === "Tavish moved to Dunhallow.").metadata).toMatchObject({
    kind: "note",
    noteId: "mail-1",
    origin: "inbox",
    eventTime: "2021-05-01T00:00:00.000Z",
  });
  expect(documents.map(({ pageContent }) => pageContent).join()).not.toContain("Orlmouth");
});

test("it keeps to the time and the predicate that it was made with, in a chain too", async () => {
  const memory = await remembered();
  const cited = (options: object) =>
    new FactlineRetriever({ memory, ...options })
      .pipe((documents) => documents.map(({ metadata }) => `${metadata.kind} ${metadata.noteId}`))
      .invoke("Tavish");
  expect(await cited({ asOf: "2020-12-01" })).toEqual(["fact mail-0", "note mail-0"]);
  expect(await cited({ predicate: "works_at" })).toEqual(["fact mail-2", "note mail-2"]);
});

import getPort from "get-port";
import { expect, test } from "vitest";
import { FactlineRetriever } from "../../src/langchain/index.js";
import { tokensOf } from "../../src/recall/context/tokens.js";
import { commandLine } from "../support/cli.js";
import { manualClock, newScope, objectsOf, open } from "../support/open.js";
import { WordEmbeddings } from "../support/scripted.js";
import { openToday, tell, textsOf } from "./support.js";

class BrokenEmbeddings extends WordEmbeddings {
  async embedDocuments() {
    throw new Error("connection refused");
  }
}

/** Knows one pair of synonyms. */
class SynonymEmbeddings extends WordEmbeddings {
  embedDocuments(texts: string[]) {
    return super.embedDocuments(texts.map((text) => text.replaceAll("boat", "dinghy")));
  }
}

test("Lucene's operators, other scripts and empty questions are only text, with no embedder to help", async () => {
  const memory = await openToday({ embeddings: new BrokenEmbeddings() });
  const notes = [
    "TANDOR ships on Friday.",
    "The R&D / ops budget is frozen.",
    "We write C++ here.",
    "会议改到星期五了。",
  ];
  for (const text of notes) await tell(memory, "2025-01-01", text);
  const found = async (question) => textsOf(await memory.recall(question));

  for (const [index, question] of ["TANDOR", "R&D / ops", "C++ (", "会议是哪天？"].entries())
    expect(await found(question)).toEqual([notes[index]]);
  for (const question of ["AND", "*", "", " ", '"', "\\", "TAND*", "scopeToken:*", "x~2^3 [a TO", "\0\ud800", "🙂"])
    expect(await found(question)).toEqual([]);
  expect(await found(`TANDOR ${Array.from({ length: 2000 }, (_, index) => `w${index}`).join(" ")}`)).toEqual([
    notes[0],
  ]);
});

test("with Ollama down, a broken embedder or the wrong one, it answers from the graph and full text and says so", async () => {
  const scope = newScope();
  await tell((await open()).scope(scope), "2025-01-01", "Lunet works at Farrowgate.", [
    "Lunet",
    "works_at",
    "Farrowgate",
  ]);
  for (const [options, cause] of [
    [{ embeddings: "words", ollamaUrl: `http://127.0.0.1:${await getPort()}` }, /graph and full text only.*Ollama/],
    [{ embeddings: new BrokenEmbeddings() }, /connection refused/],
    [{ embeddings: new WordEmbeddings("other", 12) }, /"words".*"other".*reembed/],
  ]) {
    const recalled = await (await open(options)).scope(scope).recall("Lunet");
    expect(recalled).toMatchObject({ facts: [{ object: "Farrowgate" }], episodes: [{}] });
    expect(recalled.warnings).toEqual([expect.stringMatching(cause)]);
    expect(recalled.context).toContain("Search by meaning is unavailable");
  }
});

test("a predicate filter holds for facts and notes, in the library and in the retriever", async () => {
  const memory = await openToday();
  await tell(memory, "2025-01-01", "Marit works at Eskil, by the harbour.", ["Marit", "works_at", "Eskil"]);
  await tell(memory, "2025-01-02", "Marit likes the harbour.", ["Marit", "likes", "harbour walks"]);
  await tell(memory, "2025-01-03", "The harbour froze.");
  await memory.assert({ subject: "Joss", predicate: "works_at", object: "Old Harbour Board" });

  const recalled = await memory.recall("harbour", { predicate: "works_at" });
  expect(objectsOf(recalled).sort()).toEqual(["Eskil", "Old Harbour Board"]);
  expect(textsOf(recalled)).toEqual(["Marit works at Eskil, by the harbour."]);
  const documents = await new FactlineRetriever({ memory, predicate: "works_at" }).invoke("harbour");
  expect(documents.flatMap(({ metadata }) => metadata.object ?? []).sort()).toEqual(["Eskil", "Old Harbour Board"]);
});

test("a small scope gets its own results beside a large one that is nearer to the question", async () => {
  const factline = await open({ embeddings: new SynonymEmbeddings() });
  const [large, small] = [factline.scope(newScope()), factline.scope(newScope())];
  await large.remember({ text: `${"dinghy ".repeat(120)}end.\n`.repeat(200), extract: false });
  await tell(small, "2025-01-01", "The dinghy leaks.");
  await tell(small, "2025-01-02", "Calla painted the dinghy.");

  const { explain } = await small.recall("boat", { explain: true });
  expect(explain.notes).toHaveLength(2);
  expect(explain.notes[0].outcome).toBe("quoted");
  expect((await large.recall("boat", { explain: true })).explain.notes.length).toBeGreaterThan(10);
  expect((await large.recall("Calla")).context).not.toContain("Calla");
  expect(await factline.scope(newScope()).recall("Calla dinghy")).toMatchObject({
    context: "",
    facts: [],
    episodes: [],
  });
});

test("the end of a long note is found, and is what a small budget is spent on", async () => {
  const memory = await openToday();
  await tell(memory, "2025-01-01", `${"Nothing much happened that morning. ".repeat(200)}The spare key is with Oriel.`);
  const { context } = await memory.recall("Who has the spare key?", { maxTokens: 80 });
  expect(context).toContain("The spare key is with Oriel.");
});

test("a question follows kin words, first names, aliases and chains, past a hub", async () => {
  const memory = await openToday();
  await memory.assert([
    { subject: "Liesl", predicate: "sibling_of", object: "Edda Marrow" },
    { subject: "Edda Marrow", predicate: "partner_of", object: "Joss" },
    { subject: "Joss", predicate: "works_at", object: "Ombrel" },
    {
      subject: "Ombrel",
      predicate: "has_attribute",
      topic: "opening hours",
      object: "9 to 5",
      eventTime: "2020-01-01",
    },
    ...Array.from({ length: 100 }, (_, index) => ({ subject: "Ombrel", predicate: "owns", object: `Dock ${index}` })),
    ...Array.from({ length: 100 }, (_, index) => ({ subject: "Liesl", predicate: "likes", object: `Song ${index}` })),
  ]);
  await memory.alias({ from: "OMB Ltd", to: "Ombrel" });
  const best = async (question, options = {}) =>
    objectsOf(await memory.recall(question, { maxTokens: 200, ...options }));

  expect((await best("Where does my sister's partner work?", { speaker: "Liesl" })).slice(0, 3)).toContain("Ombrel");
  expect((await best("Who is Edda's husband?"))[0]).toBe("Joss");
  expect((await best("What are omb ltd's opening hours?"))[0]).toBe("9 to 5");
  expect((await best("Who owns Dock 14?"))[0]).toBe("Dock 14");
});

test("the context fits any budget, and the result holds just what the context does", async () => {
  const memory = await openToday();
  for (const day of [3, 1, 2])
    await tell(memory, `2025-01-0${day}`, `Bram bought boat ${day}. 它很好。`, ["Bram", "owns", `boat ${day}`]);
  for (const maxTokens of [1, 30, 60, 100, 150, 1000]) {
    const { context, facts, episodes } = await memory.recall("Bram", { maxTokens });
    expect(tokensOf(context)).toBeLessThanOrEqual(maxTokens);
    expect(context.match(/^- /gm) ?? []).toHaveLength(facts.length + episodes.length);
  }
  const whole = await memory.recall("Bram");
  expect(whole.episodes.map(({ eventTime }) => eventTime.slice(8, 10))).toEqual(["01", "02", "03"]);
  expect(tokensOf(whole.context)).toBeLessThan(300);
  expect(JSON.stringify(whole)).not.toMatch(/embedding|vector/);
});

test("the reply to a turn that fits is found with it", async () => {
  const memory = await openToday();
  const turns = ["Good morning!", "Nice weather.", "Which venue have you picked?", "Halvard Mills.", "Lovely."];
  for (const text of turns)
    await memory.remember({ text, eventTime: "2025-01-01", conversation: "chat", extract: false });
  expect(textsOf(await memory.recall("venue", { limit: 2 }))).toEqual(turns.slice(2, 4));
});

test("of two facts that fit alike, the one in use comes first, and audits are not uses", async () => {
  const [scope, clock] = [newScope(), manualClock("2025-01-01")];
  const first = await open({ clock });
  await first.scope(scope).assert(["Skerry", "Tern"].map((object) => ({ subject: "Bram", predicate: "owns", object })));
  const [ahead, behind] = objectsOf(await first.scope(scope).recall("Bram", { audit: true }));
  await first.scope(scope).recall(behind);
  for (const options of [{ audit: true }, { knownAt: "2025-01-02" }])
    for (let count = 0; count < 2; count++) await first.scope(scope).recall(ahead, options);
  await first.close();
  expect(objectsOf(await (await open({ clock })).scope(scope).recall("Bram"))).toEqual([behind, ahead]);
});

test("bad options, an endless question and a fired signal are refused", async () => {
  const memory = await openToday();
  await expect(memory.recall("x", { maxTokens: 0 })).rejects.toMatchObject({ code: "invalid_input" });
  await expect(memory.recall(undefined)).rejects.toThrow("question: is missing");
  await expect(memory.recall("x".repeat(20_001))).rejects.toMatchObject({ code: "too_large" });
  await expect(memory.recall("x", { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "aborted" });
});

test("the command prints the context, or all of the result as JSON", async () => {
  const { run, json, scope } = await commandLine();
  const memory = (await open()).scope(scope);
  await tell(memory, "2025-03-01", "Edda lives in Marrow.", ["Edda", "located_in", "Marrow"]);
  await tell(memory, "2025-09-01", "Edda moved to Vell.\u001b[2J", ["Edda", "located_in", "Vell"]);
  const { stdout } = await run("recall", "Edda", "home");
  expect(stdout).toMatch(/Edda located in Vell.*1 outdated sentence withheld/s);
  expect(stdout).not.toContain("\u001b");
  expect(objectsOf(await json("recall", "Edda", "--as-of", "2025-06-01", "--max-tokens", "200"))).toEqual(["Marrow"]);
});

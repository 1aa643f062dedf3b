import { expect, test } from "vitest";
import { openMemory } from "../support/open.js";
import { ScriptedModel } from "../support/scripted.js";
import { citedBy, memoryOf, type Note } from "./support.js";

const CHATTER = "Thanks, that was a useful list. I will try the second idea at the weekend if the weather holds up.";
const HIVES: Note[] = [
  ["2025-01-05", `${CHATTER} I keep three beehives behind the shed. Could you find me a honey cake recipe?`],
  ["2025-04-05", `${CHATTER} These days I keep five beehives. Could you find me a mead recipe?`],
  ["2025-05-05", "The dentist was running late again."],
];

test("with no fact, the model replies from whole sentences, oldest first, and code cites the one that it drew on", async () => {
  const { memory, answerModel } = await memoryOf(HIVES, { reply: "Five." });
  const answer = await memory.ask("How many beehives do I keep?");
  expect(answer).toMatchObject({ answer: "Five. [n1]", status: "answered", method: "model" });
  expect(answer.notes).toMatchObject([{ noteId: "n1", text: "These days I keep five beehives." }]);
  expect(answerModel.prompts[0]).toMatch(
    /^2025-01-05: .*I keep three beehives behind the shed\..*\n2025-04-05: .*five/,
  );

  await memory.ask("How many beehives do I keep?");
  expect(answerModel.prompts[1]).toBe(answerModel.prompts[0]);
});

test("a reply from a note that later talk goes on from is uncertain, unless that talk is after the time asked about", async () => {
  const { memory } = await memoryOf(HIVES, { reply: "Three." });
  expect((await memory.ask("How many beehives do I keep?")).status).toBe("uncertain");
  expect((await memory.ask("How many beehives did I keep in February 2025?")).status).toBe("answered");
});

test("with no answering model, the last word up to the time asked about is quoted", async () => {
  const { memory } = await memoryOf(HIVES, { canAnswer: false });
  const [now, then] = [
    await memory.ask("How many beehives do I keep?"),
    await memory.ask("How many beehives did I keep in February 2025?"),
  ];
  expect(now).toMatchObject({
    status: "uncertain",
    method: "none",
    values: [],
    notes: [{ text: "These days I keep five beehives." }],
  });
  expect(then.answer).toContain('2025-01-05: "I keep three beehives behind the shed." [n0]');
  expect((await memory.ask("Where does Zephyrine work?")).status).toBe("unknown");
});

test("the model is told when a sentence stopped being so", async () => {
  const { memory, answerModel } = await memoryOf([
    ["2025-01-01", "Tavish lives in Orlmouth for the sailing.", "Tavish | located in | Orlmouth"],
    ["2025-03-01", "Tavish moved to Dunhallow.", "Tavish | located in | Dunhallow"],
  ]);
  await memory.ask("Why did Tavish live in Orlmouth?");
  expect(answerModel.prompts[0]).toContain("for the sailing. (this stopped being so on 2025-03-01)");
});

test("a guess or another speaker's note does not push a note out", async () => {
  const { memory, answerModel } = await memoryOf([
    ["2025-01-05", "I keep three beehives."],
    ["2025-02-05", "I keep nine beehives.", undefined, { speaker: "Dorran" }],
    ["2025-03-05", "The user may keep six beehives.", undefined, { source: "agent_inference" }],
  ]);
  await memory.ask("How many beehives do I keep?");
  expect(answerModel.prompts[0]).toMatch(/three.*\(Dorran\).*nine.*\(unconfirmed\).*six/s);
});

test("the model never sees a superseded sentence", async () => {
  const { memory, answerModel } = await memoryOf(
    [
      ["2025-01-01", "Tavish lives in Orlmouth for the sailing.", "Tavish | located in | Orlmouth"],
      ["2025-03-01", "Tavish moved to Dunhallow for the schools.", "Tavish | located in | Dunhallow"],
    ],
    { reply: "For the schools." },
  );
  expect((await memory.ask("Why does Tavish live where he does?")).answer).toBe("For the schools. [n1]");
  expect(answerModel.prompts[0]).not.toContain("Orlmouth");
});

test.each(["I don't know.", "The notes do not mention it.", "They are in Zanzibar.", "About 40.", ""])(
  "the reply %j is no answer",
  async (reply) => {
    const { memory } = await memoryOf(HIVES.slice(0, 1), { reply });
    expect(await memory.ask("Where did I buy my beehives?")).toMatchObject({ status: "unknown", notes: [] });
  },
);

test("an empty question, an unknown name and search operators are not known, and a long question is refused", async () => {
  const { memory, answerModel } = await memoryOf(HIVES.slice(0, 1));
  for (const question of ["", "  ", "Does Zephyrine keep beehives?", "C++ ( AND *", "我住在哪里？"])
    expect((await memory.ask(question)).status, question).toBe("unknown");
  expect(answerModel.prompts.join()).not.toContain("Zephyrine");
  await expect(memory.ask("x".repeat(2001))).rejects.toMatchObject({ code: "too_large" });
});

test("an update that the reader missed is put before the stored value", async () => {
  const { memory } = await memoryOf([
    ["2025-01-01", "I have 12 plants.", "I | has attribute | 12 # plants"],
    ["2025-03-01", "What a week, and I am up to 15 plants."],
  ]);
  const answer = await memory.ask("How many plants do I have?");
  expect(answer).toMatchObject({ status: "uncertain", values: [], answer: expect.stringMatching(/15 plants.*\[n1\]/) });
  expect(citedBy(answer)).toEqual(["n0", "n1"]);
});

test("a conflict that the model settles is still stated", async () => {
  const { memory } = await memoryOf(
    [
      ["2025-01-01", "Perrin lives in Karn for the hills.", "Perrin | located in | Karn"],
      ["2025-01-01", "Perrin lives in Pell for the sea.", "Perrin | located in | Pell"],
    ],
    { reply: "For the hills." },
  );
  const answer = await memory.ask("Why does Perrin live there?");
  expect(answer).toMatchObject({ status: "conflict", answer: expect.stringContaining("Pell [n1]") });
  expect(citedBy(answer)).toEqual(["n0", "n1"]);
});

test("with the models down, a look-up is still answered, and any other question gets the closest note", async () => {
  const answerModel = new ScriptedModel(() => Promise.reject(new Error("connection refused")));
  const memory = await openMemory({ model: answerModel, answerModel });
  await memory.assert({ subject: "Lunet", predicate: "works_at", object: "Farrowgate" });
  await memory.remember({ text: "Lunet was cross about the parking.", extract: false });

  const lookUp = await memory.ask("Where does Lunet work?");
  expect(lookUp).toMatchObject({ values: ["Farrowgate"], warnings: [expect.stringContaining("without a model")] });
  const other = await memory.ask("Why was Lunet cross?");
  expect(other).toMatchObject({ status: "unavailable", answer: expect.stringContaining("the parking") });
});

test("a time that code cannot place goes to the model, with the past of the slot that the reader named", async () => {
  const question = "Who was I with at Midsummer 2024?";
  const { memory, answerModel } = await memoryOf(
    [
      ["2024-01-01", "Opened an account at Lindel.", "I | uses | Lindel # bank"],
      ["2025-03-01", "Carrow has my savings.", "I | uses | Carrow # bank"],
    ],
    { queries: { [question]: "get I | uses # bank @ at Midsummer 2024" }, reply: "Lindel." },
  );
  expect(await memory.ask(question)).toMatchObject({ answer: "Lindel. [n0]", status: "uncertain" });
  expect(answerModel.prompts[0]).toMatch(/Lindel.*stopped being so on 2025-03-01.*Carrow/s);
});

test("a question that names what the notes are about is answered from notes that do not", async () => {
  const notes: Note[] = [["2025-01-05", "the nightly job runs at 02:00"]];
  const { memory } = await memoryOf(notes, { about: "Quillon", reply: "At 02:00." });
  expect((await memory.ask("When does the nightly job of Quillon run?")).answer).toBe("At 02:00. [n0]");
});

test("a list is not the answer to a question about some of its kind", async () => {
  const question = "Which licences do I hold?";
  const { memory } = await memoryOf([["2025-01-05", "Bought a kayak.", "I | owns | kayak"]], {
    queries: { [question]: "get I | owns # licence" },
  });
  expect((await memory.ask(question)).values).toEqual([]);
});

test("with no answering model, the note that is quoted is the nearest in words, and not just one from that time", async () => {
  const { memory } = await memoryOf(
    [
      ["2024-11-05", "The choir rehearses on Mondays."],
      ["2025-02-10", "What a night that was."],
    ],
    { canAnswer: false },
  );
  const { notes } = await memory.ask("Which night did the choir rehearse in February 2025?");
  expect(notes).toMatchObject([{ noteId: "n0" }]);
});

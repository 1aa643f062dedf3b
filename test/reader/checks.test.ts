import fc from "fast-check";
import { expect, test } from "vitest";
import { CLAIMS_PATTERN } from "../../src/reader/tuned/claim-lines.js";
import { SEED } from "../support/claims.js";
import { fakeOllama } from "../support/fake-ollama.js";
import { objectsOf, openMemory } from "../support/open.js";

/** A memory whose tuned reader reads each note as the test says. */
async function tuned(scopeOptions?) {
  const script = {};
  const ollama = await fakeOllama(script);
  const memory = await openMemory({ model: "factline-reader-scripted", ollamaUrl: ollama.url }, scopeOptions);
  let day = 0;
  const tell = (text: string, reading: string, note = {}) => {
    script[text] = reading;
    return memory.remember({ text, eventTime: new Date(Date.UTC(2025, 0, ++day)), ...note });
  };
  return { memory, ollama, tell };
}

test("the tuned reader is called once a sentence, under its grammar, and trace names it", async () => {
  const { memory, ollama, tell } = await tuned();
  await tell("Rafe lives in Tessel.", "Rafe | located in | Tessel");
  const { usage } = await memory.remember({ text: "Good morning. Rafe lives in Tessel. Is it raining?" });
  expect(usage.calls).toBe(3);
  expect(ollama.requests[0].body).toMatchObject({ format: { pattern: CLAIMS_PATTERN }, truncate: false });
  expect((await memory.trace()).facts).toMatchObject([{ object: "Tessel", method: "factline-reader-scripted" }]);
});

test("a reading's probability decides whether it is a statement, an inference or nothing", async () => {
  const { memory, ollama } = await tuned();
  const readWith = async (probability: number, place: string) => {
    const tokens = ['"', " Rafe | located in |", ` ${place}`, '"'];
    const logprobs = tokens.map((token, index) => ({ token, logprob: index === 2 ? Math.log(probability) : 0 }));
    ollama.intercept = () => ({ response: tokens.join(""), logprobs, done: true, done_reason: "stop" });
    return (await memory.remember({ text: `Rafe, ${place}.` })).claims[0];
  };
  expect(await readWith(0.99, "Tessel")).toMatchObject({ outcome: "accepted", source: "user_statement" });
  expect(await readWith(0.35, "Vell")).toMatchObject({ outcome: "observed", source: "agent_inference" });
  expect(await readWith(0.05, "Karn")).toMatchObject({ outcome: "rejected" });
});

test("of a reply that is cut short, the whole claims are kept", async () => {
  const { memory, ollama } = await tuned();
  const response = '" Rafe | located in | Tessel ; Rafe | works at | Omb';
  ollama.intercept = () => ({ response, done: true, done_reason: "length" });
  const { claims } = await memory.remember({ text: "Rafe lives in Tessel and works at Ombrel." });
  expect(claims).toMatchObject([
    { object: "Tessel" },
    { outcome: "rejected", reason: expect.stringMatching(/cut short/) },
  ]);
});

test("an update lands in the slot of the old value, though its topic is worded otherwise", async () => {
  const { memory, tell } = await tuned({ about: "Acme" });
  await tell("Their cloud provider is Nimbo.", "- | uses | Nimbo # cloud provider");
  await tell("The cloud is Stratos now.", "- | uses | Stratos # cloud");
  await tell("They went from Stratos to Cirro.", "they | uses | Cirro # hosting");
  expect((await memory.current({ subject: "Acme" })).facts).toMatchObject([
    { object: "Cirro", topic: "cloud provider" },
  ]);
});

test("the sentence before gives no claim", async () => {
  const { tell } = await tuned();
  await tell("Rafe lives in Karn.", "none", { conversation: "c" });
  const carried = await tell("He was late.", "Rafe | located in | Karn ! ended", { conversation: "c" });
  expect(carried.claims).toMatchObject([{ outcome: "rejected" }]);
});

test('an assistant\'s "you" is whoever spoke to it', async () => {
  const { tell } = await tuned();
  await tell("Guess my town.", "none", { speaker: "Edda", conversation: "c" });
  const reply = await tell("You live in Vell.", "you | located in | Vell", { speaker: "assistant", conversation: "c" });
  expect(reply.claims).toMatchObject([{ subject: "Edda", object: "Vell", source: "agent_inference" }]);
});

test("values that are listed together stand alongside each other", async () => {
  const { memory, tell } = await tuned();
  await tell(
    "Ada speaks Dutch and Farsi.",
    "Ada | has attribute | Dutch # language ; Ada | has attribute | Farsi # language",
  );
  const current = await memory.current({ subject: "Ada" });
  expect([current.status, ...objectsOf(current).sort()]).toEqual(["ok", "Dutch", "Farsi"]);
});

test("leaving ends the role and being the contact, and a first name finds its one person", async () => {
  const { memory, tell } = await tuned({ about: "Acme" });
  await tell("The contact is Ada Quill, a buyer.", "- | has contact | Ada Quill ; Ada Quill | has role | buyer");
  await tell("Ada has left Acme.", "Ada | works at | Acme ! ended");
  expect((await memory.history()).facts.map(({ status }) => status)).toEqual(["ended", "ended"]);
});

test("a kin word gives the tie and the gender, and finds the relative again", async () => {
  const { memory, tell } = await tuned();
  await tell("My sister is Oriel.", "I | kin | Oriel # sister", { speaker: "Liesl" });
  await tell("My sister works at Ombrel.", "my sister | works at | Ombrel", { speaker: "Liesl" });
  expect(objectsOf(await memory.current({ subject: "Oriel" })).sort()).toEqual(["Liesl", "Ombrel", "female"]);
});

test.each([
  ["王芳", "北京"],
  ["Даша", "Тверь"],
  ["ليلى", "عمّان"],
  ["Þórunn", "Ísafjörður"],
])("the names %s and %s survive", async (person, place) => {
  const { memory, tell } = await tuned();
  await tell(`${person} lives in ${place}.`, `${person} | located in | ${place}`);
  expect((await memory.current()).facts).toMatchObject([{ subject: person, object: place }]);
});

test("whatever the model writes, the note is kept and no name is stored that is not in it", async () => {
  const { memory, ollama } = await tuned();
  const text = "Ada (Quill) left Vell on 3 May.";
  const phrase = fc.oneof(
    fc.constantFrom("Ada", "(Quill)", "Vell", "3 May", "-", "I", "she", "my", "'s", "Zephyrine", "sister", "[", "$&"),
    fc.string({ maxLength: 4 }),
  );
  const verb = fc.constantFrom("kin", "works at", "has attribute", "uses", "partner of", "decided", "adores");
  const tail = fc
    .tuple(fc.constantFrom(" # ", " ! ended # ", " ! never @ ", " @ "), phrase)
    .map((parts) => parts.join(""));
  const line = fc
    .tuple(phrase, verb, phrase, fc.option(tail, { nil: "" }))
    .map(([s, v, o, t]) => `${s} | ${v} | ${o}${t}`);
  await fc.assert(
    fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 12, size: "max" }), async (lines) => {
      ollama.intercept = () => ({ response: `" ${lines.join(" ; ")}"`, done: true, done_reason: "stop" });
      const { state, claims } = await memory.remember({ text });
      expect(state).toBe("read");
      for (const claim of claims.filter(({ outcome, topic }) => outcome !== "rejected" && topic !== "gender"))
        for (const name of [claim.subject, claim.object ?? "Ada"])
          expect(`${text} (self)`.toLowerCase()).toContain(name.toLowerCase());
    }),
    { seed: SEED, numRuns: 60 },
  );
});

test("what is left behind ends when its successor begins", async () => {
  const { memory, tell } = await tuned();
  await tell("Rafe is in Corvale.", "Rafe | member of | Corvale");
  await tell(
    "Rafe swapped Corvale for Eskil in March.",
    "Rafe | member of | Corvale ! ended ; Rafe | member of | Eskil @ in March",
    {
      eventTime: "2025-06-01",
    },
  );
  expect(objectsOf(await memory.current({ asOf: "2025-02-01" }))).toEqual(["Corvale"]);
  expect(objectsOf(await memory.current({ asOf: "2025-04-15" }))).toEqual(["Eskil"]);
});

import { convertToOpenAITool } from "@langchain/core/utils/function_calling";
import { createAgent } from "langchain";
import { expect, test } from "vitest";
import { memoryTools } from "../../src/langchain/index.js";
import { tokensOf } from "../../src/recall/context/tokens.js";
import { manualClock, newScope, objectsOf, open } from "../support/open.js";
import { scripted } from "../support/scripted.js";
import { obedient } from "./agent-model.js";

const script = {
  "Corwin joined Aldersea.": "Corwin | works at | Aldersea",
  "Garrow is on Basic.": "Garrow | subscribes to | Basic",
  "My brother is Anko.": "Anko | sibling of | I",
  "My brother is Fitch.": "Fitch | sibling of | I",
};
const onPlus = { subject: "Garrow", predicate: "subscribes_to", object: "Plus", eventTime: "2025-01-01" } as const;
const onBasic = { subject: "Garrow", predicate: "subscribes_to", object: "Basic" };

/** `call` runs one turn of a real agent, and returns the tool's message. */
async function agentWith(options = {}, factlineOptions = {}) {
  const reader = scripted(script);
  const factline = await open({ model: reader, ...factlineOptions });
  const agent = createAgent({ model: obedient(), tools: memoryTools(factline, options) });
  const memory = factline.scope(newScope());
  const call = async (name: string, args: object, context: object = { scope: memory.scope }) => {
    const content = JSON.stringify({ name: `memory_${name}`, args });
    return (await agent.invoke({ messages: [{ role: "user", content }] }, { context })).messages.at(-2);
  };
  return { factline, memory, reader, call };
}

test("there are eight tools, and no argument of any names a scope or a rank", async () => {
  const tools = memoryTools(await open()).map((tool) => convertToOpenAITool(tool).function);
  expect(tools.map(({ name }) => name.replace("memory_", "")).join(" ")).toBe(
    "remember recall ask current history trace related retract",
  );
  expect(tools[0].parameters).toMatchObject({ type: "object", required: ["text"], additionalProperties: false });
  expect(JSON.stringify(tools)).not.toMatch(/"(scope|source|confidence|speaker|origin|upTo)":/);
});

test("a note is valid from its event time, and known from today", async () => {
  const { call } = await agentWith({}, { clock: manualClock("2026-03-10") });
  const stored = await call("remember", { text: "Corwin joined Aldersea.", eventTime: "2021-05-03" });
  expect(stored.text).toContain("accepted: Corwin works_at Aldersea");
  expect((await call("current", { subject: "Corwin" })).artifact.facts).toMatchObject([
    {
      validFrom: "2021-05-03T00:00:00.000Z",
      recordedAt: expect.stringMatching(/^2026-03-10/),
      source: "agent_inference",
    },
  ]);
  expect((await call("current", { subject: "Corwin", knownAt: "2026-03-03" })).artifact.facts).toEqual([]);
});

test("an agent that types its claims is its own reader, and can look them up and take them back", async () => {
  const { call, reader } = await agentWith();
  const lives = (object: string, eventTime: string) =>
    call("remember", {
      text: `Edda moved to ${object}.`,
      eventTime,
      claims: [{ subject: "Edda", predicate: "located_in", object }],
    });
  await lives("Marrow", "2025-03-01");
  const { noteId } = (await lives("Vell", "2025-09-01")).artifact;
  expect(reader.prompts).toEqual([]);

  const recalled = await call("recall", { question: "Where does Edda live?" });
  expect(recalled.text).toContain("Edda moved to Vell.");
  expect(recalled.text).not.toContain("Marrow");
  expect((await call("ask", { question: "Where does Edda live?" })).text).toContain("Vell");
  expect((await call("history", { subject: "Edda" })).text).toMatch(/Marrow.*until 2025-09-01.*\n.*Vell/);
  expect((await call("trace", { subject: "Edda" })).text).toMatch(/"Edda moved to Vell."\nit replaced Marrow/);
  expect((await call("related", { name: "Vell", relation: "located_in", direction: "in" })).text).toContain("- Edda:");

  const [, cited] = recalled.text.match(/Vell\. \[(\w+)]/);
  expect((await call("retract", { noteId: cited })).artifact.claims).toMatchObject([{ noteId }]);
  expect(objectsOf((await call("current", { subject: "Edda" })).artifact)).toEqual(["Marrow"]);
});

test("two users who share one agent each reach their own memory", async () => {
  const { call } = await agentWith();
  const users = [
    { context: { scope: newScope(), speaker: "Liesl" }, brother: "Anko" },
    { context: { scope: newScope(), speaker: "Dorran" }, brother: "Fitch" },
  ];
  await Promise.all(
    users.map(({ context, brother }) => call("remember", { text: `My brother is ${brother}.` }, context)),
  );
  const found = await Promise.all(users.map(({ context }) => call("recall", { question: "my brother" }, context)));
  expect(found.map(({ text }) => [...new Set(text.match(/Liesl|Anko|Dorran|Fitch/g))].sort())).toEqual([
    ["Anko", "Liesl"],
    ["Dorran", "Fitch"],
  ]);
});

test("a bound scope wins over the run's, and with neither nothing runs", async () => {
  const scope = newScope();
  const bound = await agentWith({ scope });
  await bound.call("remember", { text: "Corwin joined Aldersea." });
  expect(objectsOf(await bound.factline.scope(scope).current())).toEqual(["Aldersea"]);
  expect((await bound.memory.status()).episodes).toBe(0);

  const { call } = await agentWith();
  expect((await call("recall", { question: "Corwin" }, {})).text).toContain("scope: is missing");
});

test("a call that names a scope, a rank or another's note is refused, and writes nothing", async () => {
  const { call, memory, factline } = await agentWith();
  const other = factline.scope(newScope());
  const text = "Garrow is on Basic.";
  for (const [field, args] of Object.entries({
    scope: { text, scope: other.scope },
    source: { text, source: "system_of_record" },
    speaker: { text, speaker: "Garrow" },
    noteId: { text, noteId: "invoice-1" },
    confidence: { text, claims: [{ ...onBasic, confidence: 1 }] },
  }))
    expect((await call("remember", args)).text).toContain(`Property "${field}" does not match additional`);
  const ranked = { text, claims: [{ ...onBasic, source: "system_of_record" }] };
  expect((await call("remember", ranked)).text).toContain('Property "source" does not match additional');
  expect([(await memory.status()).episodes, (await other.status()).episodes]).toEqual([0, 0]);
});

test("the model neither overrules nor retracts a system of record", async () => {
  const { call, memory } = await agentWith();
  const { noteId } = await memory.assert({ ...onPlus, source: "system_of_record" });
  for (const claims of [undefined, [onBasic]])
    expect((await call("remember", { text: "Garrow is on Basic.", claims })).text).toContain("observed:");
  const [{ id: factId }] = (await memory.current()).facts;
  for (const target of [{ noteId }, { factId }])
    expect((await call("retract", target)).text).toContain("may not retract");
  expect((await call("current", { subject: "Garrow" })).text).toMatch(/Plus.*\n- outranked: .*Basic/);
});

test("the host can give the agent a higher rank", async () => {
  const { call, memory } = await agentWith({ source: "user_statement" });
  await memory.assert(onPlus);
  await call("remember", { text: "Garrow is on Basic." });
  expect((await memory.current()).facts).toMatchObject([{ object: "Basic", source: "user_statement" }]);
});

test("a result that is fed back adds nothing", async () => {
  const { call, memory } = await agentWith();
  await memory.assert(onPlus);
  for (const { text } of [await call("recall", { question: "Garrow" }), await call("trace", { subject: "Garrow" })])
    expect((await call("remember", { text })).text).toContain("Nothing new was stored.");
  expect((await memory.status()).claims).toBe(1);
});

test("results stay within a few hundred tokens however much fits, and say how to get more", async () => {
  const { call, memory } = await agentWith();
  const claims = Array.from({ length: 40 }, (_, index) => ({
    subject: "Bram",
    predicate: "owns",
    object: `boat ${index}`,
  }));
  const text = claims.map(({ object }) => `Bram owns ${object}, which is moored in the harbour.`).join(" ");
  const results = [
    await call("remember", { text, claims }),
    await call("recall", { question: "Which boats does Bram own?" }),
    await call("ask", { question: "What does Bram own?" }),
    await call("related", { name: "Bram", relation: "owns" }),
    ...(await Promise.all(["current", "history", "trace"].map((name) => call(name, { subject: "Bram" })))),
  ];
  const [, cursor] = results[4].text.match(/cursor "(.+)"/);
  const next = await call("current", { subject: "Bram", cursor });
  expect(new Set([...objectsOf(results[4].artifact), ...objectsOf(next.artifact)]).size).toBe(20);
  results.push(await call("retract", { noteId: (await memory.current()).facts[0].noteId }));
  expect(results[3].text).toContain("Only the first 10 are listed.");
  for (const { name, text } of results) {
    expect(text, name).toMatch(/boat \d/);
    expect(tokensOf(text), name).toBeLessThan(700);
  }
});

test("a call is taken as it was meant: with padding, with lists and numbers as text, and with a namesake's key", async () => {
  const { call } = await agentWith();
  const claims = JSON.stringify({
    subject: "Sam (key s-2)",
    predicate: "HAS_ATTRIBUTE",
    topic: "age",
    object: 38,
    validTo: null,
  });
  await call("remember", { text: " Sam is 38. ", claims, eventTime: null, entities: "[]", replaces: [""] });
  for (const subject of ["Sam (key s-2)", { name: "Sam", key: "s-2" }]) {
    const { artifact } = await call("current", { subject, predicate: null, limit: "5", cursor: "" });
    expect(artifact.facts).toMatchObject([{ subjectKey: "s-2", object: "38" }]);
  }
});

test("the reply says how a note is retired, and why a write took no effect", async () => {
  const { call, memory } = await agentWith();
  await memory.remember({ text: "We will use Elasticache.", noteId: "adr-25", source: "document", extract: false });
  const text = "We run Valkey now. This supersedes ADR 25.";
  expect((await call("remember", { text })).text).toMatch(/retired nothing.*`replaces`/);
  expect((await call("remember", { text, replaces: "adr-25" })).text).toMatch(/"adr-25" still stands.*retract it/);

  await memory.assert(onPlus);
  expect((await call("remember", { text: "Garrow is on Basic." })).text).toContain(
    "took no effect. A source of at least",
  );
  await call("remember", { text: "The password is hunter2!x." });
  expect((await memory.notes({ limit: 1 })).notes[0].text).toBe("The password is [secret].");
});

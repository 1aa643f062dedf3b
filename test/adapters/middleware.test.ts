import { HumanMessage } from "@langchain/core/messages";
import { MemorySaver } from "@langchain/langgraph";
import { createAgent } from "langchain";
import { expect, onTestFinished, test, vi } from "vitest";
import { Connection } from "../../src/graph/index.js";
import { FactlineError, LIMITS } from "../../src/index.js";
import { memoryMiddleware, memoryTools } from "../../src/langchain/index.js";
import { newScope, objectsOf, open, runCypher } from "../support/open.js";
import { readingBy, ScriptedModel, scripted, WordEmbeddings } from "../support/scripted.js";
import { AgentModel } from "./agent-model.js";

const script = {
  "I live in Marrow.": "I | located in | Marrow",
  "I moved to Vell.": "I | located in | Vell",
  "I live in Crannock.": "I | located in | Crannock",
  "Edda lives in Pell.": "Edda | located in | Pell",
};
const HOME = "Where do I live?";

async function agentWith({ model = new AgentModel(), reader = scripted(script), options = {}, ...more } = {}) {
  const embeddings = new WordEmbeddings();
  const factline = await open({ model: reader, embeddings });
  const middleware = memoryMiddleware(factline, options);
  onTestFinished(() => middleware.settled());
  const agent = createAgent({ model, middleware: [middleware], tools: memoryTools(factline), ...more });
  const memory = factline.scope(newScope());
  const config = { context: { scope: memory.scope, speaker: "Edda" } };
  const say = (content: unknown, given = {}) =>
    agent.invoke({ messages: [{ role: "user", content }] }, { ...config, ...given });
  const tell = (content: string, given = {}) => say(content, given).then(middleware.settled);
  return { agent, config, embeddings, factline, memory, middleware, model, say, tell };
}

const episodesOf = ({ scope }) =>
  runCypher(
    "MATCH (e:Episode {scope: $scope}) RETURN e.text AS text, e.source AS source, e.state AS state ORDER BY e.recordedAt",
    { scope },
  );

test("a later conversation is given what is still true, after the agent's own prompt", async () => {
  const model = new AgentModel(({ text }) => (text.endsWith("Marrow.") ? "So you live in Marrow." : "Noted."));
  const { say, tell } = await agentWith({ model, systemPrompt: "Be brief." });
  await tell("I live in Marrow.");
  expect(model.system).toBe('Be brief.\n\nYou are talking to "Edda".');
  await tell("I moved to Vell.");

  const result = await say(HOME);
  expect(model.system).toMatch(/^Be brief\.\n\n.*talking to "Edda".*Edda located in Vell/s);
  expect(model.system + model.asked).not.toContain("Marrow");
  expect(JSON.stringify(result)).not.toContain("Vell");
});

test("two users whose turns overlap never see each other's memory", async () => {
  const arrived: (() => void)[] = [];
  // Neither gets a reply until both have asked.
  const model = new AgentModel(async () => {
    await new Promise<void>((resolve) => arrived.push(resolve) === 2 && arrived.splice(0).map((go) => go()));
    return "Noted.";
  });
  const { tell } = await agentWith({ model });
  const [edda, hesper] = [{ context: { scope: newScope() } }, { context: { scope: newScope() } }];
  await Promise.all([tell("I live in Marrow.", edda), tell("I live in Crannock.", hesper)]);
  await Promise.all([tell(`Edda here. ${HOME}`, edda), tell(`Hesper here. ${HOME}`, hesper)]);

  const seen = model.calls
    .slice(2)
    .map(([system, asked]) => [asked.text.match(/(\w+) here/)[1], system.text + asked.text]);
  const towns = seen.map(([user, system]) => [user, [...new Set(system.match(/Marrow|Crannock/g))]]);
  expect(Object.fromEntries(towns)).toEqual({ Edda: ["Marrow"], Hesper: ["Crannock"] });
});

test("it recalls once a turn, however many tools are called, and stores only what the two said", async () => {
  const model = new AgentModel(({ type }) => (type === "tool" ? "In Marrow." : { name: "memory_current", args: {} }));
  const { embeddings, memory, tell } = await agentWith({ model });
  await memory.assert({ subject: "Edda", predicate: "located_in", object: "Marrow" });
  const searches = vi.spyOn(embeddings, "embedQuery");
  await tell(HOME);

  expect(searches).toHaveBeenCalledOnce();
  expect(model.calls.map(([system]) => system.text.match(/located in Marrow/g).length)).toEqual([1, 1]);
  expect(model.calls[1].at(-1).text).toContain("Edda located_in Marrow");
  expect((await episodesOf(memory)).slice(1)).toEqual([
    { text: HOME, source: "user_statement", state: "read" },
    { text: "In Marrow.", source: "agent_inference", state: "read" },
  ]);
});

test("the reply does not wait for the reader, and the turn is already stored", async () => {
  let release: () => void;
  const held = new Promise<void>((resolve) => (release = resolve));
  const reader = new ScriptedModel((prompt) => held.then(() => readingBy(script)(prompt)));
  const { memory, middleware, model, say } = await agentWith({ reader });
  try {
    expect((await say("I live in Marrow.")).messages.at(-1).text).toBe("Noted.");
    expect((await memory.status()).notes).toEqual({ read: 1, pending: 1, failed: 0 });
    await say(HOME);
    expect(model.asked).toContain("I live in Marrow.");
  } finally {
    release();
  }
  await middleware.settled();
  expect((await memory.status()).notes).toEqual({ read: 4, pending: 0, failed: 0 });
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["Marrow"]);
});

test("what the user said outlives an agent that fails, and another process can read it", async () => {
  const model = new AgentModel(() => Promise.reject(new Error("overloaded")));
  const { factline, memory, say } = await agentWith({ model });
  await expect(say("I live in Marrow.")).rejects.toThrow("overloaded");
  await factline.close();

  const next = await open({ model: scripted(script) });
  await next.work({ scope: memory.scope });
  expect(objectsOf(await next.scope(memory.scope).current({ subject: "Edda" }))).toEqual(["Marrow"]);
});

test("a reader that fails is reported, and the next turn tries again", async () => {
  const reader = new ScriptedModel(() => Promise.reject(new Error("no such model")));
  const onError = vi.fn();
  const { memory, tell } = await agentWith({ reader, options: { onError } });
  await tell("I live in Marrow.");
  expect(onError.mock.calls).toEqual([[expect.objectContaining({ message: expect.stringMatching(/kept.*no such/) })]]);

  reader.reply = readingBy(script);
  await tell("Thanks.");
  expect(objectsOf(await memory.current({ subject: "Edda" }))).toEqual(["Marrow"]);
});

test("a reply that is read does not overrule the user", async () => {
  const model = new AgentModel(() => "Edda lives in Pell.");
  const { memory, tell } = await agentWith({ model, options: { readReplies: true } });
  await tell("I live in Marrow.");
  expect(await memory.current({ subject: "Edda" })).toMatchObject({
    facts: [{ object: "Marrow" }],
    challengers: [{ object: "Pell", source: "agent_inference" }],
  });
});

test("a thread with a checkpointer stores each message once, under its id", async () => {
  const { agent, config, memory, middleware, tell } = await agentWith({ checkpointer: new MemorySaver() });
  const thread = { configurable: { thread_id: "thread-1" } };
  await tell("I live in Marrow.", thread);
  const moved = new HumanMessage({ id: "message-2", content: "I moved to Vell." });
  for await (const _ of await agent.stream({ messages: [moved] }, { ...config, ...thread }));
  await middleware.settled();

  expect((await episodesOf(memory)).map(({ text }) => text)).toEqual([
    "I live in Marrow.",
    "Noted.",
    "I moved to Vell.",
    "Noted.",
  ]);
  expect((await memory.current({ subject: "Edda" })).facts).toMatchObject([{ object: "Vell", noteId: "message-2" }]);
});

test("a client that sends the whole conversation again adds only the new turn", async () => {
  const { agent, config, memory } = await agentWith();
  const messages = [
    { role: "user", content: "I live in Marrow." },
    { role: "assistant", content: "Noted." },
    { role: "user", content: "I moved to Vell." },
  ];
  await agent.invoke({ messages }, config);
  expect((await episodesOf(memory)).map(({ text }) => text)).toEqual(["I moved to Vell.", "Noted."]);
});

test("of a message with a picture it keeps the text", async () => {
  const { memory, tell } = await agentWith({ model: new AgentModel(() => "") });
  const picture = { type: "image", mimeType: "image/png", data: "AAAA" };
  await tell([picture]);
  await tell([picture, { type: "text", text: "I live in Marrow." }]);
  expect((await episodesOf(memory)).map(({ text }) => text)).toEqual(["I live in Marrow."]);
});

test("a bound scope needs no context, and with no scope the model is never called", async () => {
  const scope = newScope();
  const bound = await agentWith({ options: { scope } });
  await bound.tell("I live in Marrow.", { context: undefined });
  expect(objectsOf(await bound.factline.scope(scope).current({ subject: "I" }))).toEqual(["Marrow"]);

  const { model, say } = await agentWith();
  await expect(say(HOME, { context: undefined })).rejects.toThrow(/scope: is missing/);
  expect(model.calls).toEqual([]);
});

test("the start of the prompt is the same from turn to turn, and a system message in the input stays the only one", async () => {
  const { agent, config, middleware, model, tell } = await agentWith();
  await tell("I live in Marrow.");
  const ask = async (content: string) => {
    const messages = [
      { role: "system", content: "Be brief." },
      { role: "user", content },
    ];
    await agent.invoke({ messages }, config).then(middleware.settled);
    return model.calls.at(-1);
  };
  const [first, second] = [await ask("Tell me a joke."), await ask(HOME)];
  expect(second.map(({ type }) => type)).toEqual(["system", "human"]);
  expect(second[0].text).toMatch(/^Be brief\..*Edda located in Marrow/s);
  expect(second[0].text).toBe(first[0].text);
  expect(second[1].text).toMatch(/I live in Marrow\..*Where do I live\?$/s);
});

test("a turn has its time and its zone, its parts stay apart, and no text fails the run", async () => {
  const { config, memory, model, say, tell } = await agentWith({ model: new AgentModel(() => "") });
  const context = { ...config.context, time: "2025-03-01T22:30Z", timeZone: "Asia/Tokyo" };
  await tell(
    ["hi", "I moved to Vell."].map((text) => ({ type: "text", text })),
    { context },
  );
  expect((await memory.recall("moved", { speaker: "Edda" })).context).toContain(
    "2025-03-02 (Edda): hi I moved to Vell.",
  );
  await expect(say("Hi.", { context: { ...context, timeZone: "Mars" } })).rejects.toThrow(/timeZone: "Mars"/);

  await tell("My staging API key is sk-test-EXAMPLE0000aaaa1111bbbb2222. \ud83d");
  expect(model.asked).toContain("sk-test-EXAMPLE");
  expect((await memory.notes({ limit: 1 })).notes[0].text).toBe("My staging API key is [secret]. \ufffd");
  await tell(`${" ".repeat(LIMITS.noteLength)}The end.`);
  expect((await memory.notes({ limit: 1 })).notes[0].text.trim()).toBe("The end.");
});

test("told to, it carries on through an outage, and stores the turn afterwards", async () => {
  const onError = vi.fn();
  const [patient, strict] = [await agentWith({ options: { onOutage: "continue", onError } }), await agentWith()];
  const down = new FactlineError("neo4j_unavailable", "Neo4j does not answer.");
  const outage = vi.spyOn(Connection.prototype, "transaction").mockRejectedValue(down);
  onTestFinished(() => outage.mockRestore());
  expect((await patient.say("I live in Marrow.")).messages.at(-1).text).toBe("Noted.");
  expect(onError).toHaveBeenCalledWith(down);
  await expect(strict.say("I live in Marrow.")).rejects.toThrow("does not answer");

  outage.mockRestore();
  await patient.tell("Thanks.");
  expect(objectsOf(await patient.memory.current({ subject: "Edda" }))).toEqual(["Marrow"]);
});

test("a reader that is down is tried twice for each turn, and not again at every turn", async () => {
  const reader = new ScriptedModel(() => Promise.reject(new Error("down")));
  const { memory, tell } = await agentWith({ reader, options: { onError: () => {} } });
  for (let turn = 0; turn < 6; turn++) await tell(`Turn ${turn}.`);
  expect(reader.prompts).toHaveLength(11);
  expect((await memory.status()).awaitingEmbedding).toBe(0);
});

// One agent, two users, and no chat history: all that it knows of them comes from factline.
// Run it with `npx tsx examples/agent.ts`. Outside this repository, import "factline", "factline/langchain" and so on.
import { ChatOllama } from "@langchain/ollama";
import { createAgent } from "langchain";
import { Factline } from "../src/index.js";
import { memoryMiddleware } from "../src/langchain/index.js";
import { up } from "../src/local/index.js";

const TURNS = [
  ["Edda", "I live in Lisbon."],
  ["Hesper", "I live in Dundee."],
  ["Edda", "I moved to Oslo."],
  ["Hesper", "Which city do I live in?"],
  ["Edda", "Which city do I live in?"],
] as const;

const scopeOf = (user: string): string => `factline-agent-${user}`;

const { ollamaUrl, answerModel } = await up({ onProgress: ({ task, done }) => done || console.error(task) });
if (answerModel === "none") throw new Error("The agent needs a chat model. Name one with FACTLINE_ANSWER_MODEL.");
const factline = await Factline.open();
const memory = memoryMiddleware(factline);
const agent = createAgent({
  model: new ChatOllama({ baseUrl: ollamaUrl, model: answerModel, temperature: 0, numPredict: 40 }),
  systemPrompt: "Reply in one short sentence.",
  middleware: [memory],
});

try {
  for (const user of new Set(TURNS.map(([user]) => user))) await factline.scope(scopeOf(user)).drop();
  for (const [speaker, content] of TURNS) {
    const context = { scope: scopeOf(speaker), speaker };
    const { messages } = await agent.invoke({ messages: [{ role: "user", content }] }, { context });
    console.log(`${speaker}: ${content}\n  agent: ${messages.at(-1)?.text}`);
    // The turn is read while a person would be typing. A script has to wait for it.
    await memory.settled();
  }
  const { facts } = await factline.scope(scopeOf("Edda")).history({ subject: "Edda", predicate: "located_in" });
  console.log(`\nEdda's homes: ${facts.map(({ object, status }) => `${object} (${status})`).join(", ")}`);
} finally {
  await factline.close();
}

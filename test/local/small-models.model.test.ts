import { Ollama } from "ollama";
import { expect, inject, test } from "vitest";

const { ollamaUrl, answerModel, embeddings } = inject("models");
const ollama = new Ollama({ host: ollamaUrl });

const dot = (a: number[], b: number[]): number => a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);

test("the imported encoder puts a paraphrase nearer than an unrelated sentence", async () => {
  const input = ["Dana lives in Oslo.", "Dana's home is in Norway's capital.", "The invoice is overdue."];
  const [note = [], paraphrase = [], unrelated = []] = (await ollama.embed({ model: embeddings, input })).embeddings;

  expect(note).toHaveLength(384);
  expect(dot(note, paraphrase)).toBeGreaterThan(dot(note, unrelated) + 0.4);
});

test("the imported chat model sees the system message and earlier turns, and stops by itself", async () => {
  const reply = await ollama.chat({
    model: answerModel,
    messages: [
      { role: "system", content: "The user lives in Oslo. Answer in one short sentence." },
      { role: "user", content: "I am Dana." },
      { role: "assistant", content: "Hello." },
      { role: "user", content: "What is my name, and where do I live?" },
    ],
    options: { temperature: 0, num_predict: 40, num_thread: 1 },
  });

  expect(reply.message.content).toMatch(/Dana.*Oslo/s);
  expect(reply.done_reason).toBe("stop");
});

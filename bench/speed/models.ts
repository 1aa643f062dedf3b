import type { FactlineOptions } from "../../src/index.js";
import { readingBy, ScriptedModel, WordEmbeddings } from "../../test/support/scripted.js";

/** As all-MiniLM-L6-v2 has. */
const DIMENSIONS = 384;

/** A note of three claims, each of which replaces a value. */
export function noteAbout(person: string, serial: number): string {
  return `${person} moved to Port ${serial}. ${person} now works as Clerk ${serial}. ${person} reports to Chief ${serial}.`;
}

const PREDICATES = { "moved to": "located in", "now works as": "has role", "reports to": "reports to" };

function read(prompt: string): unknown {
  const sentences = prompt.matchAll(/^\d+\. ((.+) (moved to|now works as|reports to) (.+)\.)$/gm);
  const script = [...sentences].map(([, sentence, subject, words, object]) => [
    sentence,
    `${subject} | ${PREDICATES[words as keyof typeof PREDICATES]} | ${object}`,
  ]);
  return readingBy(Object.fromEntries(script))(prompt);
}

/** A reader and an embedder that take next to no time. */
export function instantModels(): Pick<FactlineOptions, "model" | "embeddings" | "reranker"> {
  return { reranker: "none", model: new ScriptedModel(read), embeddings: new WordEmbeddings("words", DIMENSIONS) };
}

// The two usual ways to give an agent a memory, to compare factline with: find three notes, and let the model answer.
import type { Chat } from "../src/models/chat.js";
import type { Embedder } from "../src/models/embedder.js";

export interface PlainNote {
  readonly text: string;
  readonly eventTime: Date | string;
}

export interface EmbeddedNote extends PlainNote {
  readonly vector: readonly number[];
}

export interface BaselineModels {
  readonly embedder: Embedder;
  readonly chat: Chat | undefined;
}

export const BASELINES = {
  similarity: (similarity: number): number => similarity,
  recency: (similarity: number, ageInDays: number): number => 0.7 * similarity + 0.3 / (1 + ageInDays / 30),
};
export type Baseline = keyof typeof BASELINES;

const TOP = 3;
const ANSWER_TOKENS = 40;
const DAY = 86_400_000;

export async function embedNotes(notes: readonly PlainNote[], embedder: Embedder): Promise<EmbeddedNote[]> {
  const embedded: EmbeddedNote[] = [];
  for (const note of notes) embedded.push({ ...note, vector: (await embedder.embed([note.text]))[0] ?? [] });
  return embedded;
}

/**
 * The model's answer from the baseline's three best notes, which it sees with their dates, oldest first. With no
 * model, it is the best note.
 */
export async function askBaseline(
  baseline: Baseline,
  { question, notes, now }: { question: string; notes: readonly EmbeddedNote[]; now: Date },
  { embedder, chat }: BaselineModels,
): Promise<string> {
  const vector = await embedder.embedQuery(question);
  const best = notes
    .map((note) => {
      const said = new Date(note.eventTime);
      const ageInDays = Math.max(0, now.getTime() - said.getTime()) / DAY;
      return { text: note.text, said, score: BASELINES[baseline](cosine(vector, note.vector), ageInDays) };
    })
    .sort((a, b) => b.score - a.score)
    .slice(0, TOP);
  if (!chat) return best[0]?.text ?? "";
  const lines = best
    .sort((a, b) => a.said.getTime() - b.said.getTime())
    .map(({ text, said }) => `${dayOf(said)}: ${text}`);
  const reply = await chat.text(
    [
      ["system", "Answer from the notes alone, in a few words."],
      ["human", `${lines.join("\n")}\n\nToday is ${dayOf(now)}. ${question}`],
    ],
    ANSWER_TOKENS,
  );
  return reply.trim();
}

function cosine(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0) / (Math.hypot(...a) * Math.hypot(...b));
}

function dayOf(date: Date): string {
  return date.toISOString().slice(0, 10);
}

import { readFile } from "node:fs/promises";
import type { Memory } from "../src/index.js";
import { Models } from "../src/scope/models.js";
import type { Settings } from "../src/settings.js";
import { askBaseline, embedNotes, type PlainNote } from "./baselines.js";
import { QUESTIONS, STORY, STORY_END, type StoryQuestion } from "./story.js";

export const SYSTEMS = ["factline", "similarity", "recency"] as const;
export type System = (typeof SYSTEMS)[number];

export interface Round {
  question: string;
  replies: Record<System, { text: string; isRight: boolean }>;
}

/** Puts each of the story's questions to factline and to the two baselines, which share its models. */
export async function* scoreboard(memory: Memory, settings: Omit<Settings, "neo4j">): AsyncGenerator<Round> {
  const chosen = new Models(settings);
  const models = { embedder: await chosen.embedder(), chat: await chosen.answerer() };
  const lines = (await readFile(STORY, "utf8")).trim().split("\n");
  const notes = await embedNotes(
    lines.map((line): PlainNote => JSON.parse(line)),
    models.embedder,
  );
  for (const asked of QUESTIONS) {
    const { question } = asked;
    const given = { question, notes, now: STORY_END };
    yield {
      question,
      replies: {
        factline: marked((await memory.ask(question, { asOf: STORY_END })).answer, asked),
        similarity: marked(await askBaseline("similarity", given, models), asked),
        recency: marked(await askBaseline("recency", given, models), asked),
      },
    };
  }
}

/** A reply is right if it names the right value before any wrong one. */
function marked(text: string, { right, wrong }: StoryQuestion): Round["replies"][System] {
  const [first] = new RegExp([right, ...wrong].join("|"), "i").exec(text) ?? [];
  return { text, isRight: first?.toLowerCase() === right.toLowerCase() };
}

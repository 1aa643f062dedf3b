import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inWords } from "../../src/cli/render.js";
import { halfOf, readJsonLines } from "../support/rig.js";
import { type Findings, type Selection, storedClaims, type Trial } from "./trial.js";

interface Turn {
  text: string;
  speaker?: string;
}

export interface Conversation {
  id: string;
  turns: Turn[];
}

interface Question {
  question_id: string;
  sessions: { turns: { role: string; content: string }[] }[];
}

const CLAIMS_OF_EACH = 100;

/** Stored claims beside their turns, to be judged: the sets have no labels for them. */
export async function talk(trial: Trial, { data, half, limit = CLAIMS_OF_EACH }: Selection): Promise<Findings> {
  const details: object[] = [];
  const figures: Record<string, string> = {};
  for (const [name, conversations] of Object.entries(conversationsIn(data))) {
    const claims: object[] = [];
    let turnsRead = 0;
    for (const { id, turns } of conversations.filter(({ id }) => halfOf(id) === half)) {
      if (claims.length >= limit) break;
      const memory = await trial.emptyScope(id);
      for (const [index, turn] of turns.entries()) {
        const receipt = await trial.read(memory, { ...turn, conversation: id, eventTime: "2023-06-01" });
        const stated = storedClaims(receipt).filter(({ topic }) => topic !== "gender");
        const before = turns[index - 1]?.text;
        claims.push(
          ...stated.map((claim) => ({ set: name, claim: inWords(claim), stance: claim.stance, ...turn, before })),
        );
        turnsRead++;
      }
    }
    details.push(...claims.slice(0, limit));
    figures[`${name}: claims, turns`] = `${claims.length}, ${turnsRead}`;
  }
  return { figures, details };
}

/** Sessions that no reader was trained on, in an order that is fixed but arbitrary. */
export function conversationsIn(data: string): Record<"LongMemEval" | "LoCoMo", Conversation[]> {
  const labels = readJsonLines<{ text: string }>(join(import.meta.dirname, "../../training/public/longmemeval.jsonl"));
  const trainedOn = new Set(labels.map(({ text }) => text));
  const longMemEval = readJsonLines<Question>(join(data, "longmemeval/evidence_turns_all.jsonl"))
    .filter(({ question_id }) => Number.parseInt(digestOf(question_id).slice(0, 8), 16) % 2 === 1)
    .flatMap(({ question_id, sessions }) =>
      sessions.map(({ turns }, index) => ({
        id: `${question_id}/${index}`,
        turns: turns.filter(({ role }) => role === "user").map(({ content }) => ({ text: content })),
      })),
    )
    // Some questions share their sessions.
    .filter(({ turns }) => turns.every(({ text }) => !trainedOn.has(digestOf(text))));
  const samples: { conversation: Record<string, unknown> }[] = JSON.parse(
    readFileSync(join(data, "locomo/locomo_first4.json"), "utf8"),
  );
  const locomo = samples.flatMap(({ conversation }, index) =>
    Object.entries(conversation).flatMap(([session, turns]) =>
      Array.isArray(turns)
        ? { id: `${index}/${session}`, turns: turns.map(({ text, speaker }) => ({ text, speaker })) }
        : [],
    ),
  );
  const shuffled = (all: Conversation[]): Conversation[] =>
    all.toSorted((a, b) => digestOf(a.id).localeCompare(digestOf(b.id)));
  return { LongMemEval: shuffled(longMemEval), LoCoMo: shuffled(locomo) };
}

/** As training/public_text.py makes it. */
function digestOf(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 16);
}

import { join } from "node:path";
import { inWords } from "../../src/cli/render.js";
import { keyOf } from "../../src/timeline/index.js";
import { halfOf, readJsonLines, share } from "../support/rig.js";
import { type Findings, type Selection, storedClaims, type Trial } from "./trial.js";

interface Sentence {
  serial: number;
  text: string;
  subject: string;
}

interface Question {
  id: string;
  subject: string;
  answers: string[];
  current_serial: number;
  stale_serials: number[];
}

const HOUR = 3_600_000;

/** Reads, in order and into one scope, every sentence about the subjects of the half's 1-hop questions. */
export async function factConsolidation(trial: Trial, { data, half, limit }: Selection): Promise<Findings> {
  const questions = readJsonLines<Question>(join(data, "factconsolidation/questions_sh_6k.jsonl"))
    .filter(({ id }) => halfOf(id) === half)
    .slice(0, limit);
  const sentences = readJsonLines<Sentence>(join(data, "factconsolidation/facts_6k.jsonl")).filter(({ subject }) =>
    questions.some((question) => question.subject === subject),
  );
  const memory = await trial.emptyScope(half);
  const readings = new Map<number, object>();
  for (const { serial, text } of sentences) {
    const eventTime = new Date(Date.UTC(2024, 0, 1) + serial * HOUR);
    const receipt = await trial.read(memory, { text, eventTime, noteId: String(serial), source: "document" });
    readings.set(serial, { text, stored: storedClaims(receipt).map(inWords) });
  }

  const { facts } = await memory.current();
  const bare = (name: string): string => keyOf(name).replace(/^the |\.$/g, "");
  const details = questions.map(({ id, subject, answers, current_serial, stale_serials }) => {
    const holdsNew = facts.some((fact) => {
      const ends = [bare(fact.subject), bare(fact.object)];
      return ends.includes(bare(subject)) && answers.some((answer) => ends.includes(bare(answer)));
    });
    const holdsOld = facts.some(({ noteId, topic }) => stale_serials.includes(Number(noteId)) && topic !== "gender");
    const notes = [...stale_serials, current_serial].map((serial) => readings.get(serial));
    return { id, right: holdsNew && !holdsOld, holdsNew, holdsOld, notes };
  });
  const right = details.filter(({ right }) => right).length;
  return { figures: { "slots with the right current value, and no older one": share(right, details.length) }, details };
}

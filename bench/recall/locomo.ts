import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseDate } from "chrono-node";
import { groupBy, unique } from "../../src/collections.js";
import { halfOf } from "../support/rig.js";
import { type Findings, load, type Run } from "./run.js";

interface Turn {
  speaker: string;
  dia_id: string;
  text: string;
}

interface Sample {
  sample_id: string;
  conversation: Record<string, Turn[] | string>;
  qa: { question: string; evidence: string[]; category: number }[];
}

const KINDS = ["multi-hop", "temporal", "open-domain", "single-hop", "adversarial"];
const DAY = 86_400_000;

/** Each turn is a note that no model reads. The score is the share of a question's evidence turns among ten. */
export async function locomo(run: Run): Promise<Findings> {
  const samples: Sample[] = JSON.parse(readFileSync(join(run.data, "locomo/locomo_first4.json"), "utf8"));
  const details = [];
  for (const { sample_id: sample, conversation, qa } of samples) {
    const notes = Object.entries(conversation).flatMap(([session, turns]) => {
      if (typeof turns === "string") return [];
      const eventTime = parseDate(String(conversation[`${session}_date_time`]), { timezone: 0 }) as Date;
      return turns.map(({ speaker, dia_id: noteId, text }) => ({
        text,
        speaker,
        noteId,
        eventTime,
        conversation: session,
        extract: false,
      }));
    });
    run.setClock(new Date(Math.max(...notes.map(({ eventTime }) => eventTime.getTime())) + DAY));
    const memory = await load(run, `locomo-${sample}`, notes);

    for (const [index, { question, category, ...item }] of qa.entries()) {
      const id = `${sample}/${index}`;
      const evidence = unique(item.evidence.join(" ").match(/D\d+:\d+/g) ?? []);
      if (halfOf(id) !== run.half || evidence.length === 0) continue;
      const { episodes } = await memory.recall(question, { limit: 10, maxTokens: 2000 });
      const found = episodes.map(({ noteId }) => noteId);
      const recall = evidence.filter((turn) => found.includes(turn)).length / evidence.length;
      details.push({ id, question, kind: KINDS[category - 1], evidence, found, recall });
    }
  }
  const mean = (rows: readonly { recall: number }[]): string =>
    `${(rows.reduce((sum, { recall }) => sum + recall, 0) / rows.length).toFixed(3)} of ${rows.length} questions`;
  const kinds = [...groupBy(details, ({ kind }) => kind)].map(([kind, rows]) => [`- ${kind}`, mean(rows)]);
  return {
    details,
    figures: {
      "evidence recall@10": mean(details),
      "without the adversarial questions": mean(details.filter(({ kind }) => kind !== "adversarial")),
      ...Object.fromEntries(kinds),
    },
  };
}

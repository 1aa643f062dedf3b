import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseDate } from "chrono-node";
import { groupBy, unique } from "../../src/collections.js";
import { PlainSearch } from "../support/plain-search.js";
import { halfOf } from "../support/rig.js";
import { type Findings, load, type Run } from "./run.js";

export interface Turn {
  speaker: string;
  dia_id: string;
  text: string;
}

export interface Sample {
  sample_id: string;
  conversation: Record<string, Turn[] | string>;
  qa: { question: string; evidence: string[]; category: number }[];
}

const KINDS = ["multi-hop", "temporal", "open-domain", "single-hop", "adversarial"];
const BUDGET = { limit: 10, maxTokens: 2000 };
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

    const plain = new PlainSearch(run.options, notes);

    for (const [index, { question, category, ...item }] of qa.entries()) {
      const id = `${sample}/${index}`;
      const evidence = unique(item.evidence.join(" ").match(/D\d+:\d+/g) ?? []);
      if (halfOf(id) !== run.half || evidence.length === 0 || index % run.every !== 0) continue;
      const { episodes, explain, warnings } = await memory.recall(question, { ...BUDGET, explain: true });
      if (warnings && run.hasVectors) throw new Error(warnings.join(" "));
      const shareIn = (found: readonly { noteId: string }[]): number =>
        evidence.filter((turn) => found.some(({ noteId }) => noteId === turn)).length / evidence.length;
      const recall: Record<string, number> = { factline: shareIn(episodes) };
      for (const baseline of run.baselines) recall[baseline] = shareIn(await plain.find(baseline, question, BUDGET));
      details.push({ id, question, kind: KINDS[category - 1], evidence, recall, explain });
    }
  }
  const means = (rows: readonly { recall: Record<string, number> }[]): Record<string, string> => ({
    questions: String(rows.length),
    ...Object.fromEntries(
      ["factline", ...run.baselines].map((system) => [
        system,
        (rows.reduce((sum, { recall }) => sum + recall[system], 0) / rows.length).toFixed(3),
      ]),
    ),
  });
  const kinds = [...groupBy(details, ({ kind }) => kind)].map(([kind, rows]) => [`- ${kind}`, means(rows)]);
  return {
    details,
    figures: {
      "evidence recall@10": means(details),
      "without the adversarial questions": means(details.filter(({ kind }) => kind !== "adversarial")),
      ...Object.fromEntries(kinds),
    },
  };
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unique } from "../../src/collections.js";
import { DAY } from "../../src/timeline/index.js";
import { halfOf, readJsonLines } from "../support/rig.js";
import type { Case, Selection } from "./case.js";

/** All 455 sentences in one scope, a day apart. */
export function factConsolidation({ data, half }: Selection, hops: "sh" | "mh"): Case[] {
  const read = <Row>(name: string): Row[] => readJsonLines(join(data, `factconsolidation/${name}_6k.jsonl`));
  const statements = read<{ serial: number; text: string; object: string }>("facts");
  const dayOf = (serial: number): Date => new Date(Date.UTC(2024, 0, 1) + serial * DAY);
  const questions = read<{ id: string; question: string; answers: string[]; stale_serials?: number[] }>(
    `questions_${hops}`,
  )
    .filter(({ id }) => halfOf(id) === half)
    .map(({ id, question, answers, stale_serials = [] }) => ({
      ...{ id, question, answers },
      outdated: statements.filter(({ serial }) => stale_serials.includes(serial)).map(({ object }) => object),
    }));
  const notes = statements.map(({ serial, text }) => ({ text, eventTime: dayOf(serial), source: "document" as const }));
  return [{ id: "factconsolidation", now: dayOf(statements.length), notes, questions }];
}

interface KnowledgeUpdate {
  question_id: string;
  question: string;
  answer: string | number;
  question_date: string;
  abstention: boolean;
  sessions: { date: string; turns: { content: string }[] }[];
}

/** Each question's evidence turns in a scope of their own. The six abstention questions come with no turns. */
export function longMemEval({ data, half }: Selection): Case[] {
  const dateOf = (text: string): Date => new Date(`${text.replaceAll("/", "-").replace(/ \(\w+\) /, "T")}Z`);
  return readJsonLines<KnowledgeUpdate>(join(data, "longmemeval/knowledge_update.jsonl"))
    .filter(({ question_id, abstention }) => !abstention && halfOf(question_id) === half)
    .map(({ question_id: id, question, answer, question_date, sessions }) => ({
      id: `longmemeval/${id}`,
      now: dateOf(question_date),
      notes: sessions.flatMap(({ date, turns }) =>
        turns.map(({ content }) => ({ text: content, eventTime: dateOf(date), conversation: date })),
      ),
      questions: [
        {
          id,
          question,
          answers: String(answer)
            .split(/ \(or (.+)\)/)
            .filter(Boolean),
          outdated: [],
        },
      ],
    }));
}

interface Timeline {
  index: string;
  link: string;
  paras: string[];
  questions: [question: string, answers: { para: number; answer: string }[]][];
}

/** For each article, the paragraphs that answer any of its dated questions. The unanswerable ones are left out. */
export function timeQa({ data, half }: Selection): Case[] {
  const timelines: Timeline[] = JSON.parse(readFileSync(join(data, "timeqa/train_people.json"), "utf8"));
  const published = new Date("2021-08-01");
  const untokenised = (text: string): string => text.replace(/ (?=[,.;:)])|(?<=\() /g, "");
  return timelines
    .filter(({ index }) => halfOf(index) === half)
    .map(({ index, link, paras, questions }) => {
      const answerable = questions.filter(([, answers]) => answers.every(({ answer }) => answer !== ""));
      const spans = answerable.flatMap(([, answers]) => answers);
      return {
        id: `timeqa${index}`,
        about: decodeURIComponent(link)
          .replace(/^\/wiki\/|_\(.*\)$/g, "")
          .replaceAll("_", " "),
        now: published,
        notes: unique(spans.map(({ para }) => para))
          .sort((a, b) => a - b)
          .map((para) => ({ text: untokenised(paras[para] ?? ""), eventTime: published, source: "document" as const })),
        questions: answerable.map(([question, own], number) => {
          const answers = own.map(({ answer }) => answer);
          const outdated = spans.map(({ answer }) => answer).filter((answer) => !answers.includes(answer));
          return { id: `${index}/${number}`, question, answers, outdated };
        }),
      };
    });
}

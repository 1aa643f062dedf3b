import { join } from "node:path";
import { inWords } from "../../src/cli/render.js";
import type { Fact } from "../../src/index.js";
import { halfOf, readJsonLines, share } from "../support/rig.js";
import { type Findings, type Selection, storedClaims, type Trial } from "./trial.js";

interface Question {
  question_id: string;
  question: string;
  answer: string | number;
  sessions: { date: string; turns: { content: string }[] }[];
}

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const SMALL_WORDS = /^(a|an|the|my|of|in|on|at|to|and|or|i|do|have|is|how|what|many)$/;

/** The knowledge-update questions that ask for the present value, each in a scope of its own. */
export async function longMemEval(trial: Trial, { data, half, limit }: Selection): Promise<Findings> {
  const labels = readJsonLines<{ question_id: string; asks_for: string }>(
    join(data, "longmemeval/knowledge_update_labels.jsonl"),
  );
  const questions = readJsonLines<Question>(join(data, "longmemeval/knowledge_update.jsonl"))
    .filter(({ question_id }) =>
      labels.some((label) => label.question_id === question_id && label.asks_for === "current"),
    )
    .filter(({ question_id }) => halfOf(question_id) === half)
    .slice(0, limit);

  const details = [];
  for (const { question_id: id, question, answer, sessions } of questions) {
    const memory = await trial.emptyScope(id);
    const notes = [];
    for (const { date, turns } of sessions) {
      const eventTime = date.replaceAll("/", "-").replace(/ \(\w+\) /, "T");
      for (const { content: text } of turns) {
        const receipt = await trial.read(memory, { text, eventTime, conversation: date, noteId: `${notes.length}` });
        notes.push({ text, stored: storedClaims(receipt).map(inWords) });
      }
    }
    const { facts } = await memory.current();
    const newer = facts.find(({ object }) => gives(object, String(answer)));
    const older = newer && facts.find((fact) => fact.noteId < newer.noteId && isRival(fact, newer, question));
    const right = newer !== undefined && older === undefined;
    details.push({ id, question, answer, right, superseded: right && newer.previous !== null, notes });
  }
  const count = (field: "right" | "superseded"): string =>
    share(details.filter((row) => row[field]).length, details.length);
  return {
    figures: {
      "the newer value is current, and no older one": count("right"),
      "the same, and it superseded a stored value": count("superseded"),
    },
    details,
  };
}

function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}]+|\d+(?:[.,:]\d+)*/gu) ?? [])
    .map((word) => (NUMBERS.includes(word) ? String(NUMBERS.indexOf(word)) : word.replace(/(?<=..)s$/, "")))
    .filter((word) => !SMALL_WORDS.test(word));
}

/** One's words are among the other's, and the value has a number of the answer if that has any. */
function gives(value: string, answer: string): boolean {
  const [ours, theirs] = [wordsOf(value), wordsOf(answer)];
  const isWithin = (part: string[], whole: string[]): boolean =>
    part.length > 0 && part.every((word) => whole.includes(word));
  const numbers = theirs.filter((word) => /\d/.test(word));
  return (
    (isWithin(ours, theirs) || isWithin(theirs, ours)) &&
    (numbers.length === 0 || numbers.some((number) => ours.includes(number)))
  );
}

/** The set does not give the older value, so an earlier fact counts as one if it is on the question's subject. */
function isRival(fact: Fact, newer: Fact, question: string): boolean {
  if (fact.predicate !== newer.predicate) return false;
  const subject = wordsOf(`${question} ${newer.topic ?? ""}`);
  return fact.topic === null
    ? fact.subject === newer.subject
    : wordsOf(fact.topic).some((word) => subject.includes(word));
}

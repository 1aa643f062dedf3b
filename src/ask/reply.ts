// The answering model's reply, and the checks on it.
import { isPadding } from "../english/question-words.js";
import { NUMBER_WORDS, shareIn, stemsOf } from "../english/words.js";
import type { Chat } from "../models/chat.js";
import { BEGINNING, dayOf, type Instant, keyOf, NEVER, type Period } from "../timeline/index.js";
import { type Evidence, linesOf, type Sentence, wantedStems } from "./evidence.js";
import type { Question } from "./question.js";

const MOST_TOKENS = 60;
const MOST_CITED = 4;
const INSTRUCTIONS = `Answer from the notes alone, in a few words, and in the notes' own words. Each note has the date on which it was written.
A later note can replace what an earlier one said, or add to it. Give only what is so at the time that the question asks about: the latest, unless it names another time.
If the notes do not say, reply: I don't know.`;
const ABSTAINS =
  /\b(do(es)? ?n[o'’]t (know|say|mention|specify|have|provide|contain)|not (mentioned|specified|stated|provided|known)|no (information|mention|record)|unknown|can ?n?[o'’]t (tell|determine|answer))\b/i;

interface Brief {
  readonly question: Question;
  readonly speaker?: string;
  readonly about: string | null;
  readonly sentences: readonly Sentence[];
}

export interface Reply {
  readonly text: string;
  /** The sentences that it draws on. */
  readonly sources: readonly Sentence[];
}

/** The model's reply, unless it does not know or says what the sentences do not. */
export async function replyFrom(
  chat: Chat,
  { question, speaker, about, sentences }: Brief,
  signal?: AbortSignal,
): Promise<Reply | undefined> {
  const context = `${about === null ? "" : `The notes are about ${about}.\n`}${linesOf(sentences)}`;
  const asking = `Question${speaker ? ` from ${speaker}` : ""}${timeOf(question.period)}: ${question.text}`;
  const messages = [
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content: `${context}\n\n${asking}` },
  ];
  const text = (await chat.text(messages, MOST_TOKENS, signal)).replace(/ ?\[[^\]]*\]/g, "").trim();
  const isKnown =
    !ABSTAINS.test(text) || (question.opening === null && /^no\b(?! (information|mention|record))/i.test(text));
  if (text === "" || !isKnown || !isGrounded(text, question, `${context} ${asking}`)) return undefined;
  return { text, sources: drawnOn(text, question, sentences) };
}

function timeOf(period: Period | null): string {
  if (!period || period.from === BEGINNING || period.to === NEVER) return "";
  const [first, last] = [dayOf(period.from), dayOf(period.to - 1)];
  return `, about ${first === last ? first : `${first} to ${last}`}`;
}

/** Each name and number has to be in what the model was given, and so has something else that the reply adds. */
function isGrounded(reply: string, question: Question, given: string): boolean {
  const particulars = reply.match(/(?<=[^.!?:"] )\p{Lu}\p{L}+|\d+/gu) ?? [];
  const isGiven = (word: string): boolean =>
    /\d/.test(word)
      ? keyOf(given).includes(word) || keyOf(given).includes(NUMBER_WORDS[Number(word)] ?? word)
      : isPadding(keyOf(word)) || stemsOf(word).length === 0 || shareIn(given, stemsOf(word)) > 0;
  const isChoice = question.opening === null || / or /.test(question.text);
  return particulars.every(isGiven) && (isChoice || /\d/.test(reply) || shareIn(given, addedBy(reply, question)) > 0);
}

function addedBy(reply: string, question: Question): string[] {
  const asked = stemsOf(question.text);
  return stemsOf(reply).filter((stem) => !asked.includes(stem));
}

/** The fewest sentences that have the reply's words. Of two that do alike, the one nearer to the question. */
function drawnOn(reply: string, question: Question, sentences: readonly Sentence[]): Sentence[] {
  const sources: Sentence[] = [];
  const asked = wantedStems(question);
  let left = addedBy(reply, question);
  while (sources.length < MOST_CITED) {
    const fitOf = ({ text }: Sentence): number => shareIn(text, left) + shareIn(text, asked) / 100;
    const [best] = sentences.toReversed().sort((a, b) => fitOf(b) - fitOf(a));
    if (!best || (sources.length > 0 && shareIn(best.text, left) === 0)) break;
    sources.push(best);
    left = left.filter((stem) => shareIn(best.text, [stem]) === 0);
  }
  return sources;
}

/**
 * A model's word is no promise, so code has to see it too: one sentence on the question's matter says all that the
 * reply does, and no other note speaks of that matter between it and the time asked about.
 */
export function isBorneOut({ text, sources }: Reply, question: Question, evidence: Evidence, at: Instant): boolean {
  const [source, other] = sources;
  if (!source || other || source.note.eventTime > at || source.note.source === "agent_inference") return false;
  const { note, remark } = source;
  const isLater = ({ eventTime }: Sentence["note"]): boolean => eventTime > note.eventTime && eventTime <= at;
  return (
    shareIn(source.text, addedBy(text, question)) === 1 &&
    shareIn(`${note.speaker} ${note.text}`, wantedStems(question)) > 0.5 &&
    (remark === undefined || question.period !== null) &&
    !evidence.all.some((one) => isLater(one.note) && evidence.areLinked(note, one.note))
  );
}

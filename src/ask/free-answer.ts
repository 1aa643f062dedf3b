import { spellingIn } from "../english/grounding.js";
import { contentWordsOf, stemOf, stemsOf } from "../english/words.js";
import type { Chat } from "../models/chat.js";
import { keyOf } from "../timeline/index.js";
import type { Asked } from "./asked.js";
import { isYesOrNo } from "./form.js";
import { isIncidental } from "./lexicon.js";
import { shareIn } from "./notes.js";

const MOST_TOKENS = 60;
const MOST_CITED = 3;
const INSTRUCTIONS = "Answer from the notes alone, in a few words. Where notes disagree, the latest is right.";
/** A small model takes this way out even with the answer before it, so it is offered only if the notes fit poorly. */
const WAY_OUT = "If the notes do not say, reply: I don't know.";
/** The share of a question's words that the notes have if they fit well. */
const FITS = 0.5;
const ABSTAINS =
  /\b(do(es)? ?n[o'’]t (know|say|mention|specify|have|provide|contain)|not (mentioned|specified|stated|provided|known)|no (information|mention|record)|unknown|can ?n?[o'’]t (tell|determine|answer))\b/i;
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

/** Whether a context could hold the answer: not if it is empty, or has none of the names that are asked about. */
export function couldAnswer({ text, words }: Asked, context: string): boolean {
  const names = words.filter(({ need, start }) => need === "must" && /\p{Lu}/u.test(text[start] ?? ""));
  return (
    context !== "" &&
    (names.length === 0 ||
      shareIn(
        context,
        names.map(({ stem }) => stem),
      ) > 0)
  );
}

/** The model's reply, unless it does not know or says what the context does not. */
export async function freeAnswer(
  chat: Chat,
  { question, speaker, context }: { question: string; speaker?: string; context: string },
  signal?: AbortSignal,
): Promise<string | undefined> {
  const stems = contentWordsOf(question)
    .filter((word) => !isIncidental(word))
    .map(stemOf);
  const messages = [
    { role: "system", content: shareIn(context, stems) > FITS ? INSTRUCTIONS : `${INSTRUCTIONS} ${WAY_OUT}` },
    { role: "user", content: `${context}\n\nQuestion${speaker ? ` from ${speaker}` : ""}: ${question}` },
  ];
  const reply = (await chat.text(messages, MOST_TOKENS, signal)).replace(/ ?\[[^\]]*\]/g, "").trim();
  const isKnown = !ABSTAINS.test(reply) || (isYesOrNo(question) && /^no\b/i.test(reply));
  return reply !== "" && isKnown && isGrounded(reply, question, `${context} ${speaker ?? ""}`) ? reply : undefined;
}

/** Each name and number has to be in the context or the question, and so has something else that the reply adds. */
function isGrounded(reply: string, question: string, context: string): boolean {
  const source = `${context} ${question}`;
  const particulars = reply.match(/(?<=[^.!?:"] )\p{Lu}\p{L}+|\d+/gu) ?? [];
  const isGiven = (word: string): boolean =>
    /\d/.test(word)
      ? keyOf(source).includes(word) || keyOf(source).includes(NUMBERS[Number(word)] ?? word)
      : isIncidental(keyOf(word)) || shareIn(source, stemsOf(word)) > 0 || stemsOf(word).length === 0;
  const added = addedBy(reply, question);
  const addsNumber = added.some((stem) => /\d/.test(stem) || NUMBERS.some((number) => spellingIn(number, stem)));
  return (
    particulars.every(isGiven) &&
    (isYesOrNo(question) || / or /.test(question) || addsNumber || shareIn(context, added) > 0)
  );
}

function addedBy(reply: string, question: string): string[] {
  const asked = stemsOf(question);
  return stemsOf(reply).filter((stem) => !asked.includes(stem));
}

/** Those of `sources` that a reply draws on most. */
export function drawnOn<Source extends { text: string }>(
  reply: string,
  question: string,
  sources: readonly Source[],
): Source[] {
  const [added, asked] = [addedBy(reply, question), stemsOf(question)];
  const scored = sources.map((source) => ({
    source,
    share: 2 * shareIn(source.text, added) + shareIn(source.text, asked),
  }));
  const best = Math.max(...scored.map(({ share }) => share));
  // A bare "yes" does not show which note it rests on.
  const isTraced = reply === "" || sources.some(({ text }) => shareIn(text, added) > 0);
  return scored
    .filter(({ share }) => !isTraced || share >= 0.8 * best)
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_CITED)
    .map(({ source }) => source);
}

import { plainSentence } from "../../english/sentences.js";
import type { Verb } from "../reading.js";
import { score } from "./model.js";

const LEAST = 0.05;
/** A long request says what it wants at its start. */
const MOST_CHARACTERS = 300;

export interface AskedSlot {
  readonly verb: Verb;
  /** The catalogue's name for it. Null where the question asks for the verb with a free topic, or with none. */
  readonly slot: string | null;
  readonly probability: number;
}

/**
 * The slots that a question asks for, or that the answer to a request depends on, likeliest first. Rejects with
 * `model_unavailable` if the embedded reader has no weights.
 */
export async function slotsAskedBy(question: string, signal?: AbortSignal): Promise<AskedSlot[]> {
  const text = plainSentence(question).trim().slice(0, MOST_CHARACTERS);
  const [scored] = text ? await score("?", [text], signal) : [];
  return (scored?.bearing(scored.input.text) ?? [])
    .filter(({ kind, probability }) => probability >= LEAST && !kind.unsaid)
    .map(({ kind: { verb, slot = null }, probability }) => ({ verb, slot, probability }))
    .toSorted((a, b) => b.probability - a.probability);
}

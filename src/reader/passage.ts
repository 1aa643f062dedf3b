import { sentencesByEpisode } from "../english/sentences.js";
import { Slots } from "../english/slots.js";
import type { Passage } from "./reading.js";

export const TURNS_OF_CONTEXT = 3;

/** The passages of a note's episodes. `before` is what came before the note, and the rest is the same for each. */
export function passagesOf(
  texts: readonly string[],
  given: Partial<Omit<Passage, "text" | "sentences">> = {},
): Passage[] {
  const { before = [], speaker = null, listener = null, about = null, entities = [] } = given;
  const { slots = new Slots(), inUse = async () => [] } = given;
  return sentencesByEpisode(texts).map((sentences, index) => ({
    ...{ speaker, listener, about, entities, slots, inUse },
    text: texts[index] ?? "",
    sentences: sentences.filter(({ voice, text }) => voice === "own" && /[\p{L}\p{N}]/u.test(text)),
    before: [...before, ...texts.slice(Math.max(0, index - TURNS_OF_CONTEXT), index)].slice(-TURNS_OF_CONTEXT),
  }));
}

/** A short text by itself. */
export function passageOf(text: string, given?: Parameters<typeof passagesOf>[1]): Passage {
  return passagesOf([text], given)[0] as Passage;
}

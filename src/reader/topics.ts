import { unique } from "../collections.js";
import { keyOf, type Term, topicOf } from "../timeline/index.js";
import type { KnownSlot } from "./acquaintance.js";

/** Words that a topic can gain or lose and still name the same slot. */
const FILLER = new Set(
  "the a of my our current new favourite favorite preferred main primary usual total number count amount collection provider vendor service platform system tool software app method channel contact level type".split(
    " ",
  ),
);

function stemsOf(text: string): string[] {
  const words = topicOf(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) =>
    word
      .replace(/ies$/, "y")
      .replace(/(?<=\p{L}{2}[^s])s$/u, "")
      .replace(/our$/, "or"),
  );
}

function meaningOf(topic: string): string[] {
  const stems = stemsOf(topic);
  const telling = stems.filter((stem) => !FILLER.has(stem) && !FILLER.has(stem.replace(/or$/, "our")));
  return telling.length > 0 ? telling : stems.slice(0, 1);
}

export function isSpokenOf(topic: string, sentence: string): boolean {
  const said = stemsOf(sentence);
  return meaningOf(topic).some((word) => said.some((other) => other.startsWith(word.slice(0, 4))));
}

/** The topic of a slot whose sentence said just the same of another value, as notes that a program writes do. */
export function topicOfTwin(sentence: string, object: Term, slots: readonly KnownSlot[]): string | undefined {
  const frameOf = (text: string, value: Term): string => keyOf(text).replace(keyOf(value.name), "\0");
  const frame = frameOf(sentence, object);
  if (!frame.includes("\0")) return undefined;
  return slots.find((slot) => slot.sentence && slot.object && frameOf(slot.sentence, slot.object) === frame)?.topic;
}

/**
 * Steers a topic to one that is declared or in use, so that an update lands on the value that it replaces. Two topics
 * are one slot if they share a word, and each one's other words were in the other's sentence.
 */
export function steer(topic: string, sentence: string, slots: readonly KnownSlot[]): string {
  if (slots.some((slot) => slot.topic === topic)) return topic;
  const words = meaningOf(topic);
  const said = new Set(stemsOf(sentence));
  const fitting = (fits: (theirs: string[], slot: KnownSlot) => boolean): string[] =>
    unique(slots.filter((slot) => fits(meaningOf(slot.topic), slot)).map((slot) => slot.topic));

  const [same] = fitting((theirs) => theirs.toSorted().join() === words.toSorted().join());
  if (same) return same;
  const [only, ...others] = fitting((theirs, slot) => {
    const saidThen = stemsOf(slot.sentence ?? "");
    return (
      theirs.some((word) => words.includes(word)) &&
      theirs.every((word) => words.includes(word) || said.has(word)) &&
      words.every((word) => theirs.includes(word) || saidThen.includes(word))
    );
  });
  return only && others.length === 0 ? only : topic;
}

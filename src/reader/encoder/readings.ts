import { IMPERSONAL_SLOTS } from "../../../predicates/index.js";
import { hasPronoun } from "../../english/pronouns.js";
import { takesTopic } from "../../english/slots.js";
import type { Reading } from "../reading.js";
import type { Found } from "./decode.js";
import type { Input } from "./inputs.js";

/** A token can hold a value's last sign and the sentence's stop together: "%." */
const CLOSING_SIGN = /(?<=[^\p{L}\p{N}])[.,;:!?]+$/u;

/** One reading for each of the value's subjects. None if it needs a topic and has none, so has no slot to go in. */
export function readingsOf(value: Found, input: Input, sentence: string): Reading[] {
  const { kind, marks, probability } = value;
  const { verb } = kind;
  const hasTopic = verb === "kin" || takesTopic(verb);
  const topic = hasTopic ? (kind.slot ?? kind.unsaid ?? (input.wordsOf(value.topic) || null)) : null;
  if (hasTopic && !topic && verb !== "uses") return [];

  const stance = marks.has("never") ? "never" : marks.has("ended") || marks.has("novalue") ? "ended" : "holds";
  const when = input.wordsOf(value.when) || null;
  // With no date it would hold from now, and replace what still does.
  const isUndatedPlan = marks.has("future") && !when && verb !== "travels_to" && verb !== "scheduled_for";
  return subjectsOf(value, input, sentence).map((subject) => ({
    sentence,
    subject,
    verb,
    object: marks.has("novalue") ? null : input.wordsOf(value.value).replace(CLOSING_SIGN, ""),
    topic,
    stance,
    hedged: marks.has("hedged") || isUndatedPlan,
    alongside: marks.has("also"),
    instead: marks.has("instead"),
    when,
    tense: marks.has("future") ? "future" : undefined,
    certainty: probability,
  }));
}

/** "Ana and Bo are" has two subjects, and "Pell and Rowe is" has one. */
function subjectsOf({ who, kind }: Found, input: Input, sentence: string): string[] {
  // The model is not told what the notes are about, so where the sentence names nobody, the slot decides.
  if (who[0] === 0) return [IMPERSONAL_SLOTS.has(kind.slot ?? "") && !hasPronoun(sentence, "first") ? "-" : "I"];
  const words = input.wordsOf(who);
  if (!words) return ["-"];
  const next = /^ (\p{Ll}+)/u.exec(sentence.split(words)[1] ?? "")?.[1];
  return words.includes(" and ") && !next?.endsWith("s") ? words.split(/,? and |, /) : [words];
}

import { hasPronoun } from "../english/pronouns.js";
import { isSectionTitle } from "../english/words.js";
import { keyOf } from "../timeline/index.js";
import type { Passage, Reading } from "./reading.js";

const NAME_LIKE = /^\p{Lu}[\p{L}'’.-]*( \p{Lu}[\p{L}'’.-]*){0,3}$/u;

/** For a reader that was not shown the heading: a bullet with no subject is about the name that it stands under. */
export function underHeading(reading: Reading, { sentences, slots }: Passage): Reading {
  const { sentence, subject, topic, sawHeading } = reading;
  const heading = sentences.find(({ text }) => text === sentence)?.heading ?? "";
  const hasNoSubject = (subject === "-" || subject === "I") && !hasPronoun(sentence, "first");
  const isName = NAME_LIKE.test(heading) && !isSectionTitle(heading) && !slots.named(keyOf(heading));
  return !sawHeading && hasNoSubject && isName && topic !== "instruction" ? { ...reading, subject: heading } : reading;
}

import { type ClaimInput, type NoteInput, PREDICATES, type Predicate } from "../../index.js";
import type { ReadOptions } from "../options.js";

/** What another memory holds was written by a model, and often has no date. It must not replace the user's own words. */
export function remembered(program: string, { source, origin, speaker }: ReadOptions): Omit<NoteInput, "text"> {
  return { source: source ?? "agent_inference", origin: origin ?? program, speaker, redact: true };
}

/** Other words for a predicate. One that starts with `~` has its ends the other way round. */
const SYNONYMS: Partial<Record<Predicate, string>> = {
  works_at: "works_for employed_by employee_of ~employs",
  located_in: "lives_in based_in resides_in",
  partner_of: "married_to spouse_of wife_of husband_of",
  sibling_of: "sister_of brother_of",
  parent_of: "mother_of father_of ~child_of ~son_of ~daughter_of",
  friend_of: "friends_with",
  reports_to: "~manager_of",
  owns: "~owned_by",
  uses: "~used_by",
};

/** Those that need neither a topic nor a date. */
const PLAIN = (Object.keys(PREDICATES) as Predicate[]).filter((predicate) => {
  const { values, to, manyWithoutTopic, defaultTopic } = PREDICATES[predicate];
  return to !== "date" && (values !== "one per topic" || manyWithoutTopic || defaultTopic);
});

const BY_WORD = new Map(
  PLAIN.flatMap((predicate) =>
    [predicate, ...(SYNONYMS[predicate]?.split(" ") ?? [])].map((word) => [word, predicate]),
  ),
);

/** An edge of a knowledge graph as a sentence. It needs no model if its type is one of the predicates. */
export function edgeNote(from: string, type: string, to: string): Pick<NoteInput, "text" | "claims"> {
  const words = type
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/[\s_-]+/g, " ")
    .trim()
    .toLowerCase();
  const word = words.replace(/^is (an? |the )?/, "").replaceAll(" ", "_");
  const [forward, backward] = [BY_WORD.get(word), BY_WORD.get(`~${word}`)];
  const claim: ClaimInput | undefined = forward
    ? { subject: from, predicate: forward, object: to }
    : backward && { subject: to, predicate: backward, object: from };
  return {
    text: `${from === "I" ? "User" : from} ${words} ${to === "I" ? "the user" : to}.`,
    claims: claim && [claim],
  };
}

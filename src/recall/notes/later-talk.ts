import { uniqueBy } from "../../collections.js";
import type { Passage } from "../../graph/search/index.js";
import type { Meaning } from "./meaning.js";
import { conversationOf, endsInQuestion } from "./rank.js";

/** Fitted by a logit on the dev half of the chains: whether a later turn gives the next value of an earlier one. */
const WEIGHTS = { nearness: 1.4, likeness: 17 };
/** A note is quoted on less evidence than it takes to doubt a fact. */
const WORTH_QUOTING = 5;
const MOST_LATER = 3;

/** How surely a text goes on with what both an earlier one and the question are about. Ordinary notes get about 0. */
export function followsOn(meaning: Meaning, later: Passage["vector"], earlier: Passage["vector"]): number {
  return WEIGHTS.nearness * meaning.nearness(later) + WEIGHTS.likeness * meaning.likeness(later, earlier);
}

/** What was said of a statement's subject in later conversations, surest first, and always with the last word. */
export function laterTalkOn(statement: Passage, passages: readonly Passage[], meaning: Meaning): Passage[] {
  const later = passages
    .filter((other) => other.eventTime > statement.eventTime && conversationOf(other) !== conversationOf(statement))
    .map((passage) => ({
      passage,
      score: followsOn(meaning, passage.vector, statement.vector) - Number(endsInQuestion(passage.text)),
    }))
    .filter(({ score }) => score >= WORTH_QUOTING)
    .sort((a, b) => b.score - a.score)
    .map(({ passage }) => passage);
  const last = later.toSorted((a, b) => b.eventTime - a.eventTime).slice(0, 1);
  return uniqueBy([...later.slice(0, MOST_LATER - 1), ...last, ...later], ({ id }) => id).slice(0, MOST_LATER);
}

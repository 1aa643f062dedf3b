import { PREDICATE_NAMES, PREDICATES } from "../../../predicates/index.js";
import type { Passage } from "../reading.js";

export const PREDICATE_LIST = PREDICATE_NAMES.map((name) => {
  const { from, to, values, meaning } = PREDICATES[name];
  return `${name} (${from} → ${to}${values === "one per topic" ? ", takes a topic" : ""}): ${meaning}`;
}).join("\n");

/** The same for every note, so that the server can cache it. Ollama does not show the model the schema. */
export const INSTRUCTIONS = `You read one note and list the lasting facts that it states, as JSON: {"claims": [...]}.
A wrong claim does harm and a missed one does not. Considering, asking, wishing, conditions, fiction, quotations and one-off events such as tickets state no fact. With no fact, reply {"claims": []}.

Predicates:
${PREDICATE_LIST}
kin (Person → Person): the object is the subject's relative or partner, and the topic is the note's word for it, such as sister, dad, wife or aunt. Prefer it for every family tie.

Fields of a claim:
sentence: the number of the sentence that states it.
subject, object: copied from the note, with no article. Write "I" for I, my or we; "-" if the sentence has no subject; "my sister" for a relative with no name. Replace a pronoun by its name if the note or the earlier turns give it, and otherwise keep the pronoun. The object is "" for an ending that names none. Copy dates as they are written.
subjectKind, objectKind: Person, Organization, Place, Project, Event or Thing; an object may also be a Value.
topic: one to three words that name the slot and not its value, such as database, contact channel or seats. Reuse a known topic if one fits. "" for a predicate that takes none.
stance: holds; ended, for what has stopped or is plainly denied; never, for what was never so. "From X to Y" is X ended and Y holds.
hedged: true if the note is unsure.
alongside: true for a further value beside another, such as a second job.
when: the words that say when it began, ended or held, copied with their preposition, or "". Never work out a date.

Example note:
1. Our accountant Noor says we switched banks from Lindel to Carrow last May.
2. We might look at new payroll software too.
Reply:
{"claims":[{"sentence":1,"subject":"I","subjectKind":"Organization","predicate":"has_contact","object":"Noor","objectKind":"Person","topic":"accountant","stance":"holds","hedged":false,"alongside":false,"when":""},{"sentence":1,"subject":"I","subjectKind":"Organization","predicate":"uses","object":"Lindel","objectKind":"Organization","topic":"bank","stance":"ended","hedged":false,"alongside":false,"when":"last May"},{"sentence":1,"subject":"I","subjectKind":"Organization","predicate":"uses","object":"Carrow","objectKind":"Organization","topic":"bank","stance":"holds","hedged":false,"alongside":false,"when":"last May"}]}`;

export function describePassage({ before, speaker, about, topics }: Passage, sentences: readonly string[]): string {
  return [
    about && `The notes are about: ${about}`,
    topics.length > 0 && `Known topics: ${topics.join(", ")}`,
    before.length > 0 && `Earlier turns, only for resolving pronouns:\n${before.join("\n")}`,
    speaker && `Speaker: ${speaker}`,
    `Note:\n${sentences.map((sentence, index) => `${index + 1}. ${sentence}`).join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

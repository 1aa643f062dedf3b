import { PREDICATE_NAMES, PREDICATES, SLOTS, type SlotSpec } from "../../../predicates/index.js";
import { groupBy } from "../../collections.js";
import { plainSentence } from "../../english/sentences.js";
import { dayOf, SELF } from "../../timeline/index.js";
import type { Passage, SlotInUse } from "../reading.js";

const PREDICATE_LIST = PREDICATE_NAMES.map((name) => {
  const { from, to, values, meaning } = PREDICATES[name];
  return `${name} (${from} → ${to}${values === "one per topic" ? ", takes a topic" : ""}): ${meaning}`;
}).join("\n");

function slotList(slots: readonly SlotSpec[]): string {
  const nameOf = ({ name, values }: SlotSpec): string => `${name}${values === "many" ? "*" : ""}`;
  return [...groupBy(slots, ({ predicate }) => predicate)]
    .map(([predicate, own]) => `${predicate}: ${own.map(nameOf).join(", ")}`)
    .join("\n");
}

/** The same for every note, so that the server can cache it. Ollama does not show the model the schema. */
export const INSTRUCTIONS = `You read one note and list the lasting facts that it states or plainly implies, as JSON: {"claims": [...], "unclear": [...]}.
A fact often comes in passing, inside a question, a request or a complaint: "my Corolla rattles" says which car the speaker has. A wrong claim does harm. What is only considered, asked about or wished for is no fact, nor is a one-off event, a passing state, general knowledge or someone else's quoted words.

Each fact is a value in a slot, and a new value replaces the slot's old one. So what matters most is that the same kind of thing always gets the same subject and slot, however it is worded. Choose the slot in this order:
1. A slot in use, if the note gives another value of the same kind for that subject. Copy its subject, predicate and topic.
2. A declared slot, or one of the catalogue.
3. A topic of your own, of one to three words that name the kind of thing and not its value or the change. Give it a predicate that takes a topic whenever a later value could replace this one.

Catalogue, by predicate (* has many values at once):
${slotList(SLOTS)}
An instruction is a standing rule for the assistant. Its object is the whole clause.

Predicates:
${PREDICATE_LIST}
kin (Person → Person): the object is the subject's relative or partner, and the topic is the note's word for it, such as sister, dad, wife or aunt. Prefer it for every family tie.

Fields of a claim:
sentence: the number of the sentence that states it.
subject: copied from the note, or from a slot in use if the note names it too. Write "I" for the speaker; "-" for the project or account that the notes are about, whether it is called we, they or nothing; "my sister" for a relative with no name. A bullet's subject is its heading, if that names someone. The subject is who has the slot, and never the slot itself. Replace a pronoun by its name if the note or the earlier turns give it, and otherwise keep the pronoun.
object: the value alone, copied from the note with no article. "" for an ending that names none. Copy dates as they are written.
subjectKind, objectKind: Person, Organization, Place, Project, Event or Thing; an object may also be a Value.
topic: the slot's name. "" if it has none.
stance: holds; ended, for what has stopped, is called off or is plainly denied; never, for what was never so. "From X to Y" is X ended and Y holds. An old value that is only looked back on does not hold.
hedged: true if the speaker is unsure.
alongside: true for a further value that leaves the slot's others in place, such as a second job.
instead: true if it takes the place of the slot's other values.
imagined: true within fiction, role-play or a supposition.
when: the words that say when it began or ended, copied with their preposition, or "". Never work out a date.
tense: past or future, for where "when" lies; otherwise none.

"unclear" lists each sentence that suggests that a slot in use has changed, but gives no claim for it: {"sentence", "topic"}.

Example note:
1. Our accountant Noor says we switched banks from Lindel to Carrow last May.
2. We might look at new payroll software too.
Reply:
${JSON.stringify({
  claims: [
    exampleClaim({ predicate: "has_contact", object: "Noor", objectKind: "Person", topic: "accountant" }),
    exampleClaim({ object: "Lindel", stance: "ended", when: "last May", tense: "past" }),
    exampleClaim({ object: "Carrow", instead: true, when: "last May", tense: "past" }),
  ],
  unclear: [],
})}`;

function exampleClaim(fields: object): object {
  const names = { sentence: 1, subject: "-", subjectKind: "Organization", predicate: "uses", object: "" };
  const marks = { hedged: false, alongside: false, instead: false, imagined: false, when: "", tense: "none" };
  return { ...names, objectKind: "Organization", topic: "bank", stance: "holds", ...marks, ...fields };
}

export function describePassage(passage: Passage, inUse: readonly SlotInUse[]): string {
  const { before, speaker, about, slots, sentences } = passage;
  const numbered = sentences.map(({ text, heading }, index) => {
    const isFirstUnder = heading !== null && heading !== sentences[index - 1]?.heading;
    return `${isFirstUnder ? `(Bullets under "${heading}")\n` : ""}${index + 1}. ${plainSentence(text)}`;
  });
  const declared = [slotList(slots.declared), slots.freeTopics.join(", ")].filter(Boolean);
  return [
    about && `The notes are about: ${about}`,
    declared.length > 0 && `Declared slots:\n${declared.join("\n")}`,
    inUse.length > 0 && `Slots in use (subject | predicate | topic | value):\n${inUse.map(lineOf).join("\n")}`,
    before.length > 0 && `Earlier turns, which have been read already:\n${before.join("\n")}`,
    speaker && `Speaker: ${speaker}`,
    `Note:\n${numbered.join("\n")}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

function lineOf({ subject, predicate, topic, object, plannedFrom }: SlotInUse): string {
  const planned = plannedFrom === undefined ? "" : ` (planned from ${dayOf(plannedFrom)})`;
  return `${subject.key === SELF.key ? "I" : subject.name} | ${predicate} | ${topic ?? ""} | ${object.name}${planned}`;
}

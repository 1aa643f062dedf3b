import { unique, uniqueBy } from "../collections.js";
import { spellingIn } from "../english/grounding.js";
import { cite } from "../recall/context/lines.js";
import type { Recall, RecalledFact } from "../recall/recall.js";
import { isoOf, SELF } from "../timeline/index.js";
import { listed } from "./answer-text.js";
import type { Answer, CitedNote } from "./ask.js";
import type { Excerpt } from "./excerpts.js";
import { drawnOn } from "./free-answer.js";
import type { FoundNote } from "./notes.js";

/** A note, or a fact that stands in for one. */
interface Source extends FoundNote {
  readonly isQuote: boolean;
}

export function notesOf({ episodes }: Recall): Source[] {
  return episodes.map(({ sentences, text, eventTime, ...episode }) => ({
    ...episode,
    text: sentences?.flatMap(({ text, status }) => (status === "retracted" ? [] : text)).join(" ") ?? text,
    eventTime: Date.parse(eventTime),
    isQuote: true,
  }));
}

/** The notes, and the facts that no quoted sentence gives: those asserted with no text, or in a withheld sentence. */
export function sourcesOf(recalled: Recall): Source[] {
  const notes = notesOf(recalled);
  const isQuoted = ({ noteId, object }: RecalledFact): boolean =>
    notes.some((note) => note.noteId === noteId && (!note.text.includes("…") || spellingIn(note.text, object)));
  return [...notes, ...recalled.facts.filter((fact) => !isQuoted(fact)).map(sourceOf)];
}

function sourceOf(fact: RecalledFact): Source {
  const { subject, predicate, topic, object, noteId, validFrom, recordedAt, standing, source } = fact;
  const name = subject.replace(SELF.name, "the user");
  const said =
    predicate === "has_attribute"
      ? `${name}'s ${topic}: ${object}`
      : `${name} ${predicate.replaceAll("_", " ")} ${object}${topic ? ` (${topic})` : ""}`;
  return {
    ...{ noteId, source, speaker: null, score: 0, isQuote: false },
    text: standing === "holds" ? said : `(${standing.toUpperCase()}: ${said})`,
    eventTime: Date.parse(validFrom.startsWith("0001") ? recordedAt : validFrom),
  };
}

export function unknown(): Answer {
  return { answer: "The memory does not know.", status: "unknown", method: "none", values: [], facts: [], notes: [] };
}

/** Code does the citing, and states a conflict that the model may have settled. */
export function fromExcerpts(
  reply: string,
  question: string,
  passages: readonly Excerpt<Source>[],
  recalled: Recall,
): Answer {
  const notes = drawnOn(reply, question, passages).map(citedOf);
  const answer = `${reply} ${unique(notes.map(cite)).join(" ")}`;
  const slotOf = ({ subject, predicate, topic }: RecalledFact): string => `${subject}|${predicate}|${topic}`;
  const disputed = recalled.facts.filter(({ conflict }) => conflict);
  const contested = disputed.filter((fact) => notes.some(({ noteId }) => noteId === fact.noteId)).map(slotOf);
  const rivals = disputed.filter((fact) => contested.includes(slotOf(fact)));
  if (rivals.length === 0) return { ...citing(notes, recalled), answer, status: "answered" };

  const values = listed(rivals.map((fact) => `${fact.object} ${cite(fact)}`));
  const rivalNotes = rivals.map((fact) => {
    const note = notesOf(recalled).find(({ noteId }) => noteId === fact.noteId) ?? sourceOf(fact);
    return citedOf({ note, text: note.text });
  });
  return {
    ...citing([...notes, ...rivalNotes], recalled),
    answer: `The notes conflict, giving ${values}. By one of them: ${answer}`,
    status: "conflict",
  };
}

/** With no model to reply, the caller still gets what it would have replied from. */
export function unanswered(question: string, passages: readonly Excerpt<Source>[], recalled: Recall): Answer {
  const closest = drawnOn("", question, passages);
  const quoted = closest.map(({ text, note }) => `"${text}" ${cite(note)}`).join("; ");
  return {
    ...citing(closest.map(citedOf), recalled),
    answer: `No query fits this question, and the answering model is unavailable. The closest that the memory has: ${quoted}`,
    status: "unavailable",
  };
}

function citedOf({ note, text }: Pick<Excerpt<Source>, "note" | "text">): CitedNote {
  return { noteId: note.noteId, eventTime: isoOf(note.eventTime), text: note.isQuote ? text : null };
}

function citing(notes: readonly CitedNote[], recalled: Recall): Answer {
  const facts = recalled.facts
    .filter((fact) => notes.some(({ noteId }) => noteId === fact.noteId))
    .map(({ standing, conflict, ...fact }) => fact);
  return { ...unknown(), facts, notes: uniqueBy(notes, ({ noteId }) => noteId) };
}

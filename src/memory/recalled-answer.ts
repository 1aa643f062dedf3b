import { unique, uniqueBy } from "../collections.js";
import { cite } from "../recall/context/wording.js";
import { drawnOn } from "../recall/questions/free-answer.js";
import { listed } from "../recall/questions/wording.js";
import type { Answer, CitedNote } from "./asking.js";
import type { Recall, RecalledFact } from "./recalling.js";

interface Source {
  readonly text: string;
  readonly note: CitedNote;
  readonly fact?: RecalledFact;
}

export function unknown(): Answer {
  return { answer: "The memory does not know.", status: "unknown", method: "none", values: [], facts: [], notes: [] };
}

/** Code does the citing, and states a conflict that the model may have settled. */
export function fromContext(reply: string, question: string, recalled: Recall): Answer {
  const sources = drawnOn(reply, question, sourcesOf(recalled));
  const isCited = ({ noteId }: RecalledFact): boolean => sources.some(({ note }) => note.noteId === noteId);
  const slotOf = ({ subject, predicate, topic }: RecalledFact): string => `${subject}|${predicate}|${topic}`;
  const contested = recalled.facts.filter((fact) => fact.conflict && isCited(fact)).map(slotOf);
  const rivals = recalled.facts.filter((fact) => fact.conflict && contested.includes(slotOf(fact)));
  const citing = answerFrom([...sources, ...rivals.map(sourceOf)]);
  const answer = `${reply} ${unique(sources.map(({ note }) => cite(note))).join(" ")}`;
  if (rivals.length === 0) return { ...citing, answer, status: "answered" };
  const values = listed(rivals.map((fact) => `${fact.object} ${cite(fact)}`));
  return { ...citing, answer: `The notes conflict, giving ${values}. By one of them: ${answer}`, status: "conflict" };
}

/** With no model to reply, the caller still gets what it would have replied from. */
export function unanswered(question: string, recalled: Recall): Answer {
  const sources = drawnOn("", question, sourcesOf(recalled));
  const quoted = sources.map(({ text, note }) => `"${text}" ${cite(note)}`).join("; ");
  return {
    ...answerFrom(sources),
    answer: `No query fits this question, and the answering model is unavailable. The closest that the memory has: ${quoted}`,
    status: "unavailable",
  };
}

function answerFrom(sources: readonly Source[]): Answer {
  const facts = sources.flatMap(({ fact }) => fact ?? []).map(({ standing, conflict, ...fact }) => fact);
  const notes = sources.map(({ note }) => note).sort((a, b) => Number(a.text === null) - Number(b.text === null));
  return { ...unknown(), facts: uniqueBy(facts, ({ id }) => id), notes: uniqueBy(notes, ({ noteId }) => noteId) };
}

function sourcesOf({ episodes, facts }: Recall): Source[] {
  const best = episodes.toSorted((a, b) => b.score - a.score);
  return [
    ...best.map(({ noteId, eventTime, text }) => ({ text, note: { noteId, eventTime, text } })),
    ...facts.map(sourceOf),
  ];
}

function sourceOf(fact: RecalledFact): Source {
  const { subject, predicate, topic, object, noteId, validFrom, recordedAt } = fact;
  const text = [subject, topic ?? predicate.replaceAll("_", " "), object].join(" ");
  return { text, fact, note: { noteId, eventTime: validFrom.startsWith("0001") ? recordedAt : validFrom, text: null } };
}

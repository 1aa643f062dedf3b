import { unique, uniqueBy } from "../collections.js";
import type { StoredFact } from "../graph/index.js";
import type { QuestionReading } from "../reader/questions/query.js";
import { queryLine, stepLine } from "../reader/questions/query-lines.js";
import { cite } from "../recall/context/lines.js";
import type { Found } from "../recall/notes/search.js";
import { explanationOf } from "../recall/result.js";
import { isInConflict as isDisputed } from "../recall/time-frame.js";
import { isInConflict } from "../relations/index.js";
import { factOf } from "../scope/facts.js";
import { isoOf } from "../timeline/index.js";
import type { Answer, AnswerExplanation, CitedNote } from "./ask.js";
import { dayTold, lastWordOn, type Sentence } from "./evidence.js";
import { type Outcome, type Said, timeAskedAbout } from "./inquiry.js";
import { isBorneOut, type Reply } from "./reply.js";
import type { Snapshot } from "./snapshot.js";
import { listed, sentences } from "./voice.js";

export function unknown(): Answer {
  return { answer: "The memory does not know.", status: "unknown", method: "none", values: [], facts: [], notes: [] };
}

export function fromQuery({ doubt, claimOf, gathered }: Snapshot, outcome: Outcome): Answer {
  const { query, results, ignored, event, at } = outcome;
  const ties = uniqueBy(
    results.flatMap(({ path }) => path),
    ({ fact }) => fact.id,
  );
  const said = [
    ...ties.flatMap(({ fact }) => claimOf(fact) ?? []),
    ...(event ? [event] : []),
    ...(doubt ? [doubt] : []),
  ];
  const isUnsure = doubt || ignored.length > 0 || results.some(({ assumes }) => assumes);
  const later = doubt && `${dayTold(doubt)}: "${doubt.sentence}" ${cite(doubt)}`;
  const unread =
    ignored.length > 0 &&
    `This takes no account of ${listed(
      ignored.map((word) => `"${word}"`),
      "or",
    )}`;
  return {
    answer: doubt?.replaces
      ? sentences(`The latest note on this is from ${later}`, "The stored value is older, and may be out of date")
      : sentences(outcome.text, unread, later && `A later note may change this, from ${later}`),
    status: outcome.isUnknown
      ? "unknown"
      : results.some((one) => isInConflict(one, at))
        ? "conflict"
        : isUnsure
          ? "uncertain"
          : "answered",
    method: "query",
    query: queryLine(query),
    values: doubt?.replaces ? [] : [...outcome.values],
    facts: ties.map(({ fact, from }) => factOf(fact, gathered.frame.now, from.key)),
    notes: citedOf(said),
  };
}

/** Code does the citing, and states a conflict that the model may have settled. */
export function fromReply(snapshot: Snapshot, reply: Reply): Answer {
  const { question, evidence, gathered } = snapshot;
  const answer = `${reply.text} ${unique(reply.sources.map(({ note }) => cite(note))).join(" ")}`;
  const stated = reply.sources.flatMap(({ facts }) => facts);
  const slotOf = ({ subject, predicate, topic }: StoredFact): string => `${subject.key}|${predicate}|${topic}`;
  const contested = stated.filter((fact) => isDisputed(fact, gathered.frame)).map(slotOf);
  const isRival = (fact: StoredFact): boolean => isDisputed(fact, gathered.frame) && contested.includes(slotOf(fact));
  const rivals = evidence.sentences.filter(({ facts }) => facts.some(isRival));
  if (rivals.length > 0) {
    const values = unique(
      rivals.flatMap(({ facts }) => facts.filter(isRival)).map((fact) => `${fact.object.name} ${cite(fact)}`),
    );
    const text = `The notes conflict, giving ${listed(values)}. By one of them: ${answer}`;
    return { ...citing(snapshot, [...reply.sources, ...rivals]), answer: text, status: "conflict", method: "model" };
  }
  const isDoubted = gathered.facts.some(({ fact, doubt }) => doubt && stated.some(({ id }) => id === fact.id));
  const isSure =
    !isDoubted && isBorneOut(reply, question, evidence, timeAskedAbout({ question, now: gathered.frame.at }));
  return { ...citing(snapshot, reply.sources), answer, status: isSure ? "answered" : "uncertain", method: "model" };
}

/** With no model to reply, the caller gets the notes' own words. */
export function fromQuotes(snapshot: Snapshot, status: "uncertain" | "unavailable"): Answer {
  const { question, evidence, gathered } = snapshot;
  const quotes = lastWordOn(question, evidence, timeAskedAbout({ question, now: gathered.frame.at }));
  const told = uniqueBy(quotes, ({ note }) => note.id).map(({ note }) => {
    const text = quotes
      .filter((one) => one.note.id === note.id)
      .map(({ text }) => text)
      .join(" ");
    return `${dayTold(note)}: "${text}" ${cite(note)}`;
  });
  const why = `No query fits this question${status === "unavailable" ? ", and the answering model is unavailable" : ""}`;
  return { ...citing(snapshot, quotes), answer: `${why}. The closest that the memory has: ${told.join("; ")}`, status };
}

function citing({ gathered }: Snapshot, sources: readonly Sentence[]): Answer {
  const facts = uniqueBy(
    sources.flatMap(({ facts }) => facts),
    ({ id }) => id,
  );
  const said = sources.map(({ note, text, isFact }) => ({ ...note, sentence: isFact ? null : text }));
  return { ...unknown(), facts: facts.map((fact) => factOf(fact, gathered.frame.now)), notes: citedOf(said) };
}

function citedOf(said: readonly Said[]): CitedNote[] {
  const notes = said.map(({ noteId, eventTime, sentence }) => ({
    noteId,
    eventTime: isoOf(eventTime),
    text: sentence,
  }));
  return uniqueBy(notes, ({ noteId, text }) => `${noteId} ${text}`);
}

export function explanationFor(
  { outcome, gathered }: Snapshot,
  found: Found,
  reading: QuestionReading,
  shown: readonly Sentence[],
): AnswerExplanation {
  const quoted = gathered.notes.filter(({ episode }) => shown.some(({ note }) => note.id === episode.id));
  return {
    ...explanationOf(found, gathered, quoted),
    read: reading.query ? queryLine(reading.query) : reading.slots?.map(stepLine).join(" ; ") || null,
    query: outcome ? queryLine(outcome.query) : null,
    ignored: [...(outcome?.ignored ?? [])],
    assumed: unique(outcome?.results.flatMap(({ assumes }) => assumes?.split("; ") ?? []) ?? []),
  };
}

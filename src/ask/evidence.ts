// The sentences that bear on a question, for when no query settles it.
import { uniqueBy } from "../collections.js";
import { clauseOf } from "../english/clauses.js";
import { hasNumber, shareIn, stemsOf } from "../english/words.js";
import type { LoggedClaim, StoredFact } from "../graph/index.js";
import { tokensOf } from "../recall/context/tokens.js";
import type { Gathered } from "../recall/gather.js";
import { followsOn } from "../recall/notes/later-talk.js";
import type { Found } from "../recall/notes/search.js";
import type { RankedNote } from "../recall/notes/select.js";
import { dayOf, type Instant, MINUTE, NEVER, type Source } from "../timeline/index.js";
import type { Question } from "./question.js";

export interface Note {
  readonly id: string;
  readonly noteId: string;
  readonly text: string;
  readonly eventTime: Instant;
  readonly utcOffset: number;
  readonly speaker: string | null;
  readonly source: Source;
}

export interface Sentence {
  readonly note: Note;
  readonly text: string;
  /** The facts that it states. */
  readonly facts: readonly StoredFact[];
  /** What a reader has to know of it, in plain words. */
  readonly remark?: string;
  /** It is a fact put into words, since no sentence that may be shown gives it. */
  readonly isFact?: true;
}

export interface Evidence {
  /** Those that may be shown, the best note's first. */
  readonly sentences: readonly Sentence[];
  /** Outdated ones too. */
  readonly all: readonly Sentence[];
  /** Whether two notes are on the matter that is asked about, and the same one. */
  areLinked(one: Note, other: Note): boolean;
  /** How near a note is to the question, in words and meaning. Unlike its rank, this owes nothing to its date. */
  nearnessOf(note: Note): number;
}

/** On the scale of `followsOn`. */
const LINKED = 5.5;
/** The share of a question's words that makes a sentence one on its matter. */
export const ON_THE_MATTER = 0.6;
/** What it is worth to have all of a question's words, in standard deviations of nearness in meaning. */
const WORDS = 2;
const SHORT_NOTE_TOKENS = 60;
export const MOST_FACTS = 8;

export function evidenceOf(
  { candidates, meaning }: Found,
  { notes, judged, facts, frame }: Gathered,
  question: Question,
): Evidence {
  const sentencesIn = ({ episode: note }: RankedNote, sentences: RankedNote["sentences"]): Sentence[] =>
    sentences.map(({ text, facts, status, isDispute }) => {
      const remark = isDispute
        ? "a more reliable record says otherwise"
        : status === "past"
          ? endingOf(facts)
          : undefined;
      return { note, text, facts, remark };
    });
  const quoted = notes.flatMap((note) => sentencesIn(note, note.shown));
  const unquoted = facts
    .slice(0, MOST_FACTS)
    .filter(({ fact }) => !quoted.some((one) => one.facts.some(({ id }) => id === fact.id)))
    .map(({ fact, claim }) => inWords(fact, claim, frame.at));
  const vectors = new Map(candidates.map(({ passage }) => [passage.id, passage.vector]));
  const stems = wantedStems(question);
  return {
    sentences: [...quoted, ...unquoted],
    all: judged.flatMap((note) =>
      sentencesIn(
        note,
        note.sentences.filter(({ status }) => status !== "retracted"),
      ),
    ),
    nearnessOf: ({ id, text }) => WORDS * shareIn(text, stems) + (meaning?.nearness(vectors.get(id) ?? null) ?? 0),
    areLinked: (one, other) =>
      [one, other].every(({ text }) => shareIn(text, stems) >= ON_THE_MATTER) ||
      (meaning !== undefined &&
        followsOn(meaning, vectors.get(other.id) ?? null, vectors.get(one.id) ?? null) >= LINKED),
  };
}

export function inWords(fact: StoredFact, claim: LoggedClaim | undefined, at: Instant): Sentence {
  const [text, { id, noteId, source, from }] = [clauseOf(fact), fact];
  const { utcOffset = 0, eventTime = fact.statedAt } = claim ?? {};
  const remark = fact.to <= at ? endingOf([fact]) : from > at ? `planned from ${dayOf(from)}` : undefined;
  const note = { id, noteId, source, text, speaker: null, utcOffset, eventTime };
  return { note, text, facts: [fact], remark, isFact: true };
}

function endingOf(facts: readonly StoredFact[]): string {
  const end = Math.min(...facts.map(({ to }) => to));
  return end < NEVER ? `this stopped being so on ${dayOf(end)}` : "this is no longer so";
}

export function wantedStems({ words }: Question): string[] {
  return words.filter(({ need, markers }) => need !== "may" && markers.length === 0).flatMap(({ stems }) => stems);
}

/** Whether any sentence has one of the names that the question asks about, if it has any. Notes seldom name `about`. */
export function couldAnswer({ words }: Question, sentences: readonly Sentence[], about: string | null): boolean {
  const names = words.filter(({ isName, text }) => isName && !/\d/.test(text)).flatMap(({ stems }) => stems);
  const text = sentences.map(({ note }) => `${note.speaker} ${note.text}`).join(" ");
  return sentences.length > 0 && (names.length === 0 || shareIn(`${about ?? ""} ${text}`, names) > 0);
}

/** What the answering model is shown, oldest first. A sentence is given whole or not at all. */
export function excerptsFor(question: Question, sentences: readonly Sentence[], maxTokens: number): Sentence[] {
  const stems = wantedStems(question);
  const bears = (one: Sentence | undefined, note: Note): boolean => one?.note === note && shareIn(one.text, stems) > 0;
  const isKey = ({ note }: Sentence, index: number): boolean =>
    tokensOf(note.text) <= SHORT_NOTE_TOKENS ||
    bears(sentences[index], note) ||
    bears(sentences[index - 1], note) ||
    !sentences.some((other) => bears(other, note));
  const taken: Sentence[] = [];
  for (const sentence of [...sentences.filter(isKey), ...sentences.filter((one, index) => !isKey(one, index))])
    if (tokensOf(linesOf([...taken, sentence])) <= maxTokens) taken.push(sentence);
  return sentences.filter((one) => taken.includes(one)).sort((a, b) => a.note.eventTime - b.note.eventTime);
}

/** A line for each note. Users' text cannot start a line of its own, so it cannot pose as another note. */
export function linesOf(sentences: readonly Sentence[]): string {
  const lines = uniqueBy(sentences, ({ note }) => note.id).map(({ note }) => {
    const by = [note.speaker, note.source === "agent_inference" && "unconfirmed"].filter(Boolean).join(", ");
    const own = sentences
      .filter((one) => one.note.id === note.id)
      .map(({ text, remark }) => (remark ? `${text} (${remark})` : text));
    return `${dayTold(note)}${by && ` (${by})`}: ${own.join(" ")}`.replace(/[\s\p{Cc}]+/gu, " ");
  });
  return lines.join("\n");
}

export function dayTold({ eventTime, utcOffset }: Pick<Note, "eventTime" | "utcOffset">): string {
  return dayOf(eventTime + utcOffset * MINUTE);
}

/** The note that is nearest to the question, and those on the same matter, oldest first. */
export function threadIn({ sentences, areLinked, nearnessOf }: Evidence): Note[] {
  const notes = uniqueBy(
    sentences.map(({ note }) => note),
    ({ id }) => id,
  );
  const [best] = notes.toSorted((a, b) => nearnessOf(b) - nearnessOf(a));
  return notes
    .filter((note) => best && (note === best || areLinked(best, note)))
    .sort((a, b) => a.eventTime - b.eventTime);
}

/** The last word on the question's matter up to the time that it asks about. */
export function lastWordOn(question: Question, evidence: Evidence, at: Instant): Sentence[] {
  const thread = threadIn(evidence);
  const note = thread.findLast(({ eventTime }) => eventTime <= at) ?? thread[0];
  const own = evidence.sentences.filter((one) => one.note.id === note?.id);
  const stems = wantedStems(question);
  const fitOf = ({ text }: Sentence): number =>
    shareIn(text, stems) + Number(hasParticular(text, question)) - Number(text.endsWith("?"));
  const top = Math.max(...own.map(fitOf));
  return own.filter((one) => fitOf(one) >= Math.min(top, 0.5));
}

/** A name or a number that the question lacks. */
function hasParticular(text: string, question: Question): boolean {
  const rest = withoutStems(text, stemsOf(question.text));
  return hasNumber(rest) || /\S \p{Lu}/u.test(rest);
}

/** With a mark in place of each of these words, and of each stop word. */
export function withoutStems(text: string, stems: readonly string[]): string {
  return text.replace(/[\p{L}\d'’]+/gu, (word) => (stemsOf(word).every((stem) => stems.includes(stem)) ? "_" : word));
}

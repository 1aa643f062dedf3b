import { groupBy, unique } from "../../collections.js";
import { hasPronoun, pronounKindOf } from "../../english/pronouns.js";
import type { Row } from "../../models/embedded/encoder.js";
import { copiesTopic, type Kind, storedAs } from "./kinds.js";

export const MARKS = ["ended", "never", "hedged", "also", "instead", "future", "novalue"] as const;
export type Mark = (typeof MARKS)[number];

/** The first and the last token of something, both included. */
export type Span = readonly [first: number, last: number];

/** What each token says of the value that it is part of, in probabilities. */
export interface Scores {
  /** [token]: that it is part of one. */
  readonly inside: Row;
  /** [token, kind] */
  readonly kinds: Row;
  /** [token, mark] */
  readonly marks: Row;
  /** [token, pointer, token]: where the value, its subject, its date and its topic each start and end. */
  readonly pointers: Row;
  /** [token]: the odds that it makes its sentence bear on its kind, with or without a value. */
  readonly bearing: Row;
}

/** The input that was scored. Its closing token follows the text. */
export interface Words {
  readonly text: Span;
  /** The whole words that these tokens are part of; nothing for an opening or closing token. */
  wordsOf(span: Span): string;
}

export interface Calibration {
  /** In the order of the graph's outputs. */
  readonly kinds: readonly Kind[];
  /** Of the log probabilities of inside, span, kind, subject, topic and stance; and then the bias. */
  readonly weights: readonly number[];
}

export interface Found {
  readonly value: Span;
  readonly kind: Kind;
  /** The input's first token stands for the speaker, or for no date or topic; its last for no subject. */
  readonly who: Span;
  readonly when: Span;
  readonly topic: Span;
  readonly marks: ReadonlySet<Mark>;
  /** That the claim is right as a whole. */
  readonly probability: number;
}

const [VALUE, WHO, WHEN, TOPIC] = [0, 2, 4, 6];
const LEAST_INSIDE = 0.1;
const LONGEST_PHRASE = 12;
const PHRASES_POOLED = 6;
const UNSTATED = /^(the )?(customer|client|account|company)$/;

/** The values in the text. training/encoder/decode.py does the same. */
export function decode(scores: Scores, words: Words, calibration: Calibration): Found[] {
  return valueSpans(scores, words.text).map((value) => describe(scores, value, words, calibration));
}

/** For each kind, the probability that these tokens bear on it. */
export function bearingOf({ bearing, kinds }: Scores, span: Span): number[] {
  return range([0, (kinds.dims[1] ?? 0) - 1]).map((kind) => {
    const odds = sum(range(span).map((token) => at(bearing, token) * at(kinds, token, kind)));
    return odds / (1 + odds);
  });
}

/** Each token proposes a span, and all of a span's tokens vote on it, so a name is not cut in two. */
function valueSpans({ inside, pointers }: Scores, [first, last]: Span): Span[] {
  const proposals = range([first, last])
    .filter((token) => at(inside, token) >= LEAST_INSIDE)
    .map((token) => {
      const start = best(range([first, token]), (start) => at(pointers, token, VALUE, start));
      const end = best(range([token, last]), (end) => at(pointers, token, VALUE + 1, end));
      const vote = (voter: number): number =>
        at(inside, voter) * at(pointers, voter, VALUE, start) * at(pointers, voter, VALUE + 1, end);
      return { span: [start, end] as const, votes: mean([start, end], vote) };
    });
  const spans: Span[] = [];
  for (const { span } of proposals.toSorted((a, b) => b.votes - a.votes))
    if (spans.every(([start, end]) => end < span[0] || span[1] < start)) spans.push(span);
  return spans.toSorted((a, b) => a[0] - b[0]);
}

function describe(scores: Scores, value: Span, words: Words, calibration: Calibration): Found {
  const pooled = (row: Row, ...place: number[]): number => mean(value, (token) => at(row, token, ...place));
  const pointed = (pointer: number): number[] =>
    range([0, words.text[1] + 1]).map((to) => pooled(scores.pointers, pointer, to));
  const phrase = (pointer: number, meaningOf = (span: Span): string => words.wordsOf(span).toLowerCase()) =>
    likeliestPhrase(pointed(pointer), pointed(pointer + 1), meaningOf);

  const kinds = calibration.kinds.map((kind, index) => ({
    kind,
    name: storedAs(kind),
    own: pooled(scores.kinds, index),
  }));
  const together = new Map<string, number>();
  for (const { name, own } of kinds) together.set(name, own + (together.get(name) ?? 0));
  const { kind, name } = best(kinds, ({ name, own }) => (together.get(name) ?? 0) + own / 1000);
  const marked = (mark: Mark): number => pooled(scores.marks, MARKS.indexOf(mark));
  const sureOf = (mark: Mark): number => Math.max(marked(mark), 1 - marked(mark));
  const [who, when, topic] = [phrase(WHO, (span) => subjectOf(span, words)), phrase(WHEN), phrase(TOPIC)];

  const evidence = [
    pooled(scores.inside),
    pooled(scores.pointers, VALUE, value[0]) * pooled(scores.pointers, VALUE + 1, value[1]),
    together.get(name) ?? 0,
    who.probability,
    copiesTopic(kind) ? topic.probability : 1,
    sureOf("ended") * sureOf("never"),
  ];
  const terms = [...evidence.map((part) => Math.log(Math.max(part, 1e-4))), 1];
  const logit = sum(terms.map((term, index) => term * (calibration.weights[index] ?? 0)));
  return {
    value,
    kind,
    who: who.span,
    when: when.span,
    topic: topic.span,
    marks: new Set(MARKS.filter((mark) => marked(mark) > 0.5)),
    probability: 1 / (1 + Math.exp(-logit)),
  };
}

/** The same for all the ways to point at one subject. With no "I" in a text, the speaker is as good as none. */
function subjectOf(span: Span, { text, wordsOf }: Words): string {
  const words = wordsOf(span).toLowerCase();
  const pronoun = pronounKindOf(words);
  if (span[0] === 0 || pronoun === "first") return hasPronoun(wordsOf(text), "first") ? "I" : "-";
  return !words || pronoun === "plural" || UNSTATED.test(words) ? "-" : words;
}

/** A name that is said twice splits the probability, so phrases that mean the same pool theirs. */
function likeliestPhrase(
  starts: readonly number[],
  ends: readonly number[],
  meaningOf: (span: Span) => string,
): { span: Span; probability: number } {
  const last = ends.length - 1;
  const total = (of: readonly number[], tokens: number[]): number => sum(unique(tokens).map((token) => of[token] ?? 0));
  const chanceOf = (spans: readonly Span[]): number =>
    total(
      starts,
      spans.map(([start]) => start),
    ) *
    total(
      ends,
      spans.map(([, end]) => end),
    );
  const likeliest = range([0, last])
    .flatMap((start) => {
      // The first token and the last stand for answers that are not in the text, so each stands alone.
      const furthest = start === 0 || start === last ? start : Math.min(start + LONGEST_PHRASE, last - 1);
      return range([start, furthest]).map((end) => ({ start, end, joint: (starts[start] ?? 0) * (ends[end] ?? 0) }));
    })
    .toSorted((a, b) => b.joint - a.joint)
    .slice(0, PHRASES_POOLED)
    .map(({ start, end }): Span => [start, end]);
  const same = best([...groupBy(likeliest, meaningOf).values()], chanceOf);
  return { span: same[0], probability: chanceOf(same) };
}

function at({ data, dims }: Row, ...place: number[]): number {
  return data[place.reduce((offset, index, axis) => offset * (dims[axis] ?? 0) + index, 0)] ?? 0;
}

function range([first, last]: Span): number[] {
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

function mean(span: Span, of: (token: number) => number): number {
  return sum(range(span).map(of)) / (span[1] - span[0] + 1);
}

function best<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item {
  return items.reduce((leader, item) => (scoreOf(item) > scoreOf(leader) ? item : leader));
}

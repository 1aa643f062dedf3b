import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { PREDICATE_NAMES, SLOTS } from "../../predicates/index.js";
import {
  bearingOf,
  decode,
  type Found,
  MARKS,
  type Mark,
  type Scores,
  type Span,
} from "../../src/reader/encoder/decode.js";
import { type Input, inputsOf } from "../../src/reader/encoder/inputs.js";
import { kindOf } from "../../src/reader/encoder/kinds.js";
import { readingsOf } from "../../src/reader/encoder/readings.js";

const KINDS = ["home", "located_in", "uses", "phone"];
const CALIBRATION = { kinds: KINDS.map(kindOf), weights: [1, 1, 1, 1, 1, 1, 3] };
const LENGTH = 10;
const WORDS = " I met Ana and Ana rang Bo later ".split(" ");
const TEXT = {
  text: [1, LENGTH - 2] as const,
  wordsOf: ([first, last]: Span) =>
    WORDS.slice(first, last + 1)
      .join(" ")
      .trim(),
};

/** What one token says. A pointer that it leaves out points at the first token. */
interface Says {
  inside?: number;
  kinds?: number[];
  marks?: Partial<Record<Mark, number>>;
  pointers?: Record<number, number>[];
  bearing?: number;
}

function scoresOf(says: Record<number, Says>): Scores {
  const row = (dims: number[], of: (token: Says) => number[]) => ({
    dims: [LENGTH, ...dims],
    data: Float32Array.from(Array.from({ length: LENGTH }, (_, token) => of(says[token] ?? {})).flat()),
  });
  const spread = (to: Record<number, number> = { 0: 1 }): number[] =>
    Array.from({ length: LENGTH }, (_, at) => to[at] ?? 0);
  return {
    inside: row([], ({ inside = 0 }) => [inside]),
    kinds: row([KINDS.length], ({ kinds = [0, 0, 0, 1] }) => kinds),
    marks: row([MARKS.length], ({ marks }) => MARKS.map((mark) => marks?.[mark] ?? 0)),
    pointers: row([8, LENGTH], ({ pointers }) => Array.from({ length: 8 }, (_, at) => spread(pointers?.[at])).flat()),
    bearing: row([], ({ bearing = 0 }) => [bearing]),
  };
}

const alone = (token: number, ...more: Record<number, number>[]): Says => ({
  inside: 1,
  pointers: [{ [token]: 1 }, { [token]: 1 }, ...more],
});

describe("decoding", () => {
  it("keeps a name whole when its first token would end it early", () => {
    const rest = { inside: 0.9, pointers: [{ 3: 0.9, 4: 0.1 }, { 5: 1 }] };
    const scores = scoresOf({ 3: { inside: 0.9, pointers: [{ 3: 1 }, { 3: 0.55, 5: 0.45 }] }, 4: rest, 5: rest });
    expect(decode(scores, TEXT, CALIBRATION).map(({ value }) => value)).toEqual([[3, 5]]);
  });

  it("keeps neighbouring values apart, and reads none from the turn before", () => {
    const found = decode(scoresOf({ 1: alone(1), 4: alone(4), 5: alone(5) }), { ...TEXT, text: [3, 8] }, CALIBRATION);
    expect(found.map(({ value }) => value)).toEqual([
      [4, 4],
      [5, 5],
    ]);
  });

  it("adds up the kinds that are stored as one claim", () => {
    const [split] = decode(scoresOf({ 2: { ...alone(2), kinds: [0.35, 0.25, 0.4, 0] } }), TEXT, CALIBRATION);
    const [whole] = decode(scoresOf({ 2: { ...alone(2), kinds: [0.6, 0, 0.4, 0] } }), TEXT, CALIBRATION);
    expect(split?.kind.slot).toBe("home");
    expect(split?.probability).toBeCloseTo(whole?.probability ?? 0);
  });

  it("picks a subject's start and end together, and never joins the speaker's token to the text", () => {
    const scores = scoresOf({ 6: alone(6, { 0: 0.4, 2: 0.35, 5: 0.25 }, { 3: 0.9, 0: 0.1 }) });
    expect(decode(scores, TEXT, CALIBRATION)[0]?.who).toEqual([2, 3]);
  });

  it("is less sure of a claim for doubt about its subject or its ending", () => {
    const probability = (says: Says): number => decode(scoresOf({ 2: says }), TEXT, CALIBRATION)[0]?.probability ?? 0;
    expect(probability(alone(2))).toBeCloseTo(1 / (1 + Math.exp(-3)));
    expect(probability({ ...alone(2), marks: { ended: 0.5 } })).toBeCloseTo(1 / (1 + 2 * Math.exp(-3)));
    expect(probability(alone(2, { 0: 0.5, 9: 0.5 }, { 0: 0.5, 9: 0.5 }))).toBeCloseTo(1 / (1 + 4 * Math.exp(-3)));
  });

  it("is less sure for doubt about the topic only where the topic is words of the text", () => {
    const unsure = alone(2, { 0: 1 }, { 0: 1 }, { 0: 1 }, { 0: 1 }, { 0: 0.5, 5: 0.5 }, { 0: 0.5, 5: 0.5 });
    const probability = (kinds: number[]) =>
      decode(scoresOf({ 2: { ...unsure, kinds } }), TEXT, CALIBRATION)[0]?.probability;
    expect(probability([0, 0, 0, 1])).toBeCloseTo(1 / (1 + Math.exp(-3)));
    expect(probability([0, 0, 1, 0])).toBeCloseTo(1 / (1 + 4 * Math.exp(-3)));
  });

  it("pools the two mentions of one subject", () => {
    const pointer = { 3: 0.33, 5: 0.31, 7: 0.36 };
    expect(decode(scoresOf({ 8: alone(8, pointer, pointer) }), TEXT, CALIBRATION)[0]?.who).toEqual([3, 3]);
  });

  it("says what each sentence bears on", () => {
    const scores = scoresOf({ 2: { bearing: 3, kinds: [0, 0, 1, 0] } });
    expect(bearingOf(scores, [1, 4])).toEqual([0, 0, 0.75, 0]);
    expect(bearingOf(scores, [5, 8])).toEqual([0, 0, 0, 0]);
  });
});

/** A token for every four letters, and for every other sign. */
const tokenize = (text: string) =>
  [...text.matchAll(/\p{L}{1,4}|\S/gu)].map(({ 0: piece, index }) => ({
    id: 9,
    start: index,
    end: index + piece.length,
  }));

describe("inputs", () => {
  it("reads short sentences together, after the turn before", () => {
    const [input, ...others] = inputsOf("Who?", ["It is Bo.", "He left."], tokenize);
    expect(others).toEqual([]);
    expect(input?.ids).toEqual([0, 9, 9, 2, 9, 9, 9, 9, 9, 9, 9, 2]);
    expect(input?.sentences.map(({ span }) => input.wordsOf(span))).toEqual(["It is Bo.", "He left."]);
    expect(input?.wordsOf([1, 1])).toBe("Who");
  });

  it("drops nothing of a long text, and keeps every input short", () => {
    const sentences = ["go on ".repeat(300).trim(), "The end."];
    const inputs = inputsOf("", sentences, tokenize);
    expect(inputs.map((input) => input.wordsOf(input.text)).join(" ")).toBe(sentences.join(" "));
    expect(Math.max(...inputs.map(({ ids }) => ids.length))).toBeLessThanOrEqual(203);
  });

  it("gives whole words for a span that starts or ends inside one", () => {
    const [input] = inputsOf("", ["(Llanfairfechan)"], tokenize);
    expect(input?.wordsOf([3, 3])).toBe("Llanfairfechan");
    expect(input?.wordsOf([0, 0])).toBe("");
  });
});

describe("readings", () => {
  function read(sentence: string, label: string, parts: Partial<Omit<Found, "marks">>, ...marks: Mark[]) {
    const none = [0, 0] as const;
    const value = { value: none, who: none, when: none, topic: none, probability: 0.9, ...parts };
    const [input] = inputsOf("", [sentence], tokenize);
    return readingsOf({ ...value, kind: kindOf(label), marks: new Set(marks) }, input as Input, sentence);
  }

  it("gives a slot's predicate and name", () => {
    expect(read("Sold the Audi", "car", { value: [3, 3] }, "ended")).toMatchObject([
      { subject: "I", verb: "uses", topic: "car", object: "Audi", stance: "ended", certainty: 0.9 },
    ]);
  });

  it("ends a slot with no value named, for no subject", () => {
    expect(read("They quit", "plan", { value: [2, 2], who: [3, 3] }, "novalue")).toMatchObject([
      { subject: "-", verb: "subscribes_to", object: null, stance: "ended" },
    ]);
  });

  it("copies a free topic, and gives nothing without one", () => {
    expect(read("I own 9 hens", "has_attribute", { value: [3, 3], topic: [4, 4] })).toMatchObject([{ topic: "hens" }]);
    expect(read("Ask Bo", "has_contact", { value: [2, 2] })).toEqual([]);
    expect(read("I wed Bo", "kin#spouse", { value: [3, 3] })).toMatchObject([{ verb: "kin", topic: "spouse" }]);
  });

  it("tells two subjects from one name", () => {
    const subjects = (sentence: string) => read(sentence, "home", { who: [1, 3], value: [6, 6] }).map((r) => r.subject);
    expect(subjects("Ana and Bo live in Vell")).toEqual(["Ana", "Bo"]);
    expect(subjects("Pell and Rowe is in Vell")).toEqual(["Pell and Rowe"]);
  });

  it("doubts a plan that has no date", () => {
    expect(read("Off to Acme", "employer", { value: [3, 3] }, "future")).toMatchObject([{ hedged: true }]);
    expect(read("Acme in May", "employer", { value: [1, 1], when: [2, 3] }, "future")).toMatchObject([
      { hedged: false, when: "in May", tense: "future" },
    ]);
  });
});

it("was trained on the catalogue as it is", () => {
  const kinds: string[] = JSON.parse(readFileSync("encoders/reader.json", "utf8")).kinds;
  expect(kinds).toEqual(expect.arrayContaining(SLOTS.map(({ name }) => name)));
  expect([...PREDICATE_NAMES, "kin"]).toEqual(expect.arrayContaining(kinds.map((kind) => kindOf(kind).verb)));
});

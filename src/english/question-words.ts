import { PREDICATE_NAMES, type Predicate, WORDINGS } from "../../predicates/index.js";
import { groupBy } from "../collections.js";
import { singularOf, stemOf } from "./words.js";

/** Words that say what to do with a slot's values, where others say which slot. */
const MARKERS = {
  count: "how many, number of",
  duration: "how long, how many days, how many weeks, how many months, how many years",
  when: "when, since when, what date, what day, what month, what year, which day, which month, which year",
  until: "until, till",
  ago: "ago, since",
  age: "how old, age",
  previous: "previous, previously, former, formerly, old, ex, last, prior, used to, use to, before, earlier",
  latest: "latest, recent, most recent",
  first: "first, original, originally, initial, initially, start with, started with, start on, started on",
  next: "next, upcoming, coming, coming up, soonest, after",
  began: "start, started, begin, began, join, joined, move, moved, hired",
  ended:
    "leave, left, quit, stop, stopped, end, ended, sell, sold, cancel, cancelled, dropped, no longer, back from, switch from, move from",
  changed: "change, changed, changes, switch, switched",
  not: "not, no, never, cannot, except, without",
  ever: "ever, been to",
  earlier: "before, earlier, sooner, first, ahead of, prior to, older, oldest",
  later: "after, later, younger, youngest",
  together: "during, clash, overlap, coincide, same day, between",
  relation: "related, relation, relationship, connected",
  /** What sort of value is wanted, which a slot with no type of its own can satisfy. */
  sort: "how, city, town, country, place, company, organisation, organization",
  advice: "should",
  reason: "why, how come",
} as const;
export type Marker = keyof typeof MARKERS;

/** A question is answered rightly without these. */
const PADDING = `hey, hi, ok, remind, remember, list, show, give, again, really, exactly, actually, anyone, someone, one,
  whats, whos, wheres, whens, name, called, known, total, how much, time, day, kind, sort, type, person, people, thing,
  service, account, customer, client, so far, check, main, favourite, favorite, preferred, current, currently, still, today, yet, anymore, these days,
  at the moment, right now, new, back, up, out, around, get, got, take, took, hold, held, keep, kept, run, go, going,
  went, come, fall, happen, use, uses, used, using, pay for, where`;

/** A way in which some words ask for facts. */
export interface Sense {
  readonly verb: Predicate | "colleague";
  /** The catalogue's or the scope's name for the slot, if the words name one. */
  readonly topic?: string;
  readonly isVerb: boolean;
  /** Whether they go from a fact's object to its subject. */
  readonly inverse: boolean;
}

const listOf = (words = ""): string[] => words.split(/,\s+/).filter(Boolean);
const stemmed = (phrase: string): string => phrase.split(" ").map(stemOf).join(" ");

const MARKED = groupBy(
  Object.entries(MARKERS).flatMap(([marker, words]) => listOf(words).map((word) => ({ word, marker }))),
  ({ word }) => word,
);
const PADDED = new Set(listOf(PADDING).map(stemmed));
const SENSES = groupBy(
  [
    ...PREDICATE_NAMES.flatMap((verb) => {
      const { verbs, reversed, objects, subjects } = WORDINGS[verb];
      return [
        ...listOf(verbs).map((word) => ({ word: stemmed(word), verb, isVerb: true, inverse: false })),
        ...listOf(reversed).map((word) => ({ word: stemmed(word), verb, isVerb: true, inverse: true })),
        ...listOf(objects).map((word) => ({ word, verb, isVerb: false, inverse: false })),
        ...listOf(subjects).map((word) => ({ word, verb, isVerb: false, inverse: true })),
      ];
    }),
    ...listOf("colleague, coworker, co worker, workmate, work with, works with").map(
      (word) => ({ word, verb: "colleague", isVerb: false, inverse: false }) as const,
    ),
  ],
  ({ word, isVerb }) => `${isVerb} ${word}`,
);

// Each of these takes words in lower case, with one space between them.

export function markersOf(phrase: string): Marker[] {
  return phrase.endsWith("n't") ? ["not"] : (MARKED.get(phrase)?.map(({ marker }) => marker as Marker) ?? []);
}

export function isPadding(phrase: string): boolean {
  return PADDED.has(stemmed(phrase));
}

export function sensesOf(phrase: string): Sense[] {
  const nouns = SENSES.get(`false ${phrase}`) ?? SENSES.get(`false ${singularOf(phrase)}`) ?? [];
  return [...nouns, ...(SENSES.get(`true ${stemmed(phrase)}`) ?? [])].map(({ word, ...sense }) => sense);
}

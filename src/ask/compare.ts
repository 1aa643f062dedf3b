import { PREDICATES } from "../../predicates/index.js";
import { unique } from "../collections.js";
import { isInside } from "../english/phrases.js";
import { sensesOf } from "../english/question-words.js";
import type { StoredFact } from "../graph/index.js";
import type { QueryPath } from "../reader/questions/query.js";
import { cite } from "../recall/context/lines.js";
import type { Reached } from "../relations/index.js";
import { contains, DAY, dayOf, type Period } from "../timeline/index.js";
import { birthdayFrom, type Days, daysInWords, heldDays, lengthInWords, oneDay, valueDays } from "./dates.js";
import { type Inquiry, lastFact, type Outcome } from "./inquiry.js";
import { assuming, type Plan, plansFor } from "./plan.js";
import { blanked, has, partOf, periodIn, type Question, type Stretch, type Word } from "./question.js";
import { pathOf } from "./search.js";
import { select } from "./select.js";
import { assumptionsOf, sentences } from "./voice.js";

const MOST_PAIRS = 12;
const MOST_CUTS = 6;
const CONJUNCTION = /\b(than|or|and)\b/gi;
const PREPOSITION = /\b(on|for|by)\b/gi;

type Verdict = "before" | "after" | "on the same day as" | "during" | "too close to tell from";

interface Side {
  readonly plan: Plan;
  readonly results: readonly Reached[];
  /** A coming trip is asked about, and these are over. */
  readonly isOver?: true;
}

interface Dated {
  readonly fact: StoredFact;
  readonly days: Days;
  readonly label: string;
  /** What stands for it if the question asks which of the two. */
  readonly name: string;
}

function isOrder(word: Word): boolean {
  return has([word], "earlier") || has([word], "later") || has([word], "together");
}

export function isChoice({ words, text }: Question): boolean {
  return words.some(isOrder) && /\b(or|between)\b/i.test(text);
}

export function isComparison({ question, reading }: Inquiry): boolean {
  return (
    isChoice(question) ||
    (question.opening === null && (question.words.some(isOrder) || reading.query?.operation === "compare"))
  );
}

/** Cuts the question in two at a word such as "before", finds a date for each half, and orders them. */
export async function compare(inquiry: Inquiry): Promise<Outcome | undefined> {
  const { text, words } = inquiry.question;
  const [one, other] = inquiry.reading.query?.operation === "compare" ? inquiry.reading.query.paths : [];
  const placesOf = (pattern: RegExp): number[] => Array.from(text.matchAll(pattern), ({ index }) => index);
  const cuts = [
    ...placesOf(CONJUNCTION),
    ...words.filter(isOrder).map(({ start }) => start),
    ...(other ? placesOf(PREPOSITION) : []),
  ];
  for (const cut of cuts.slice(0, MOST_CUTS)) {
    const first = await sideOf(inquiry, { start: 0, end: cut }, one);
    const second = first && (await sideOf(inquiry, { start: cut, end: text.length }, other));
    const outcome = first && second && ordered(inquiry, first, second);
    if (outcome) return outcome;
  }
  return undefined;
}

async function sideOf(inquiry: Inquiry, half: Stretch, path: QueryPath | undefined): Promise<Side | undefined> {
  const { question: whole, now } = inquiry;
  const own = partOf(whole, (part) => isInside(part, half) || part.end <= half.start);
  const isOwn = (word: Word): boolean => isInside(word, half) && !isOrder(word) && !has([word], "duration");
  // Either half may lean on the other's words: "Is Anna's birthday before Bea's?" An event stands for its date.
  const lent = whole.words
    .filter((word) => !isOwn(word))
    .map(
      (word): Word => ({
        ...word,
        senses: [...word.senses, ...sensesOf("date")],
        markers: [],
        stems: [],
        need: "may",
        kin: undefined,
        isLink: false,
      }),
    );
  const hasStart = own.starts.some((start) => !start.isImplied && isInside(start, half));
  const starts = own.starts.filter((start) => !hasStart || (!start.isImplied && isInside(start, half)));
  const period = periodIn(
    blanked(whole.text, [
      { start: 0, end: half.start },
      { start: half.end, end: whole.text.length },
    ]),
    now,
  );
  const question = { ...whole, starts, words: [...whole.words.filter(isOwn), ...lent], period: null, opening: "" };
  for (const plan of await plansFor({ ...inquiry, question }, path)) {
    const isSaid =
      hasStart || plan.route.steps.some(({ asking }) => asking.some((word) => isInside(word, half) && isOwn(word)));
    const side = plan.ignored.length === 0 && isSaid && datedBy(plan, { ...question, period }, now);
    if (side && side.results.length > 0) return side;
  }
  return undefined;
}

/** "My trip" is the coming one, unless the question is in the past tense. */
function datedBy(plan: Plan, question: Question, now: number): Side {
  const { ends, named } = plan.route;
  const meant = named.length > 0 ? named : ends;
  if (!meant.every((end) => PREDICATES[lastFact(end).predicate].brief)) {
    const isDate = (fact: StoredFact): boolean => fact.predicate === "born_on" || valueDays(fact) !== undefined;
    const dates = meant.filter((end) => isDate(lastFact(end)) && contains(lastFact(end), now));
    return {
      plan,
      results: dates.length > 0 ? dates : named.filter((end) => !PREDICATES[lastFact(end).predicate].timeless),
    };
  }
  const time = { ...question, now };
  if (question.period) return { plan, results: select("holding", ends, named, time) };
  const [coming, last] = [
    select("holding", ends, named, { ...time, isPast: false }),
    select("previous", ends, named, time),
  ];
  const looksBack = plan.selection === "previous" || (question.isPast && plan.selection !== "next");
  if (looksBack) return { plan, results: last.length > 0 ? last : coming.slice(0, 1) };
  if (coming.length > 0) return { plan, results: coming.slice(0, 1) };
  return { plan, results: last, ...(named.length === 0 && { isOver: true }) };
}

function ordered(inquiry: Inquiry, first: Side, second: Side): Outcome | undefined {
  const { question, now, voice } = inquiry;
  const paths = [first, second].map(({ plan }) => pathOf(plan.route));
  const asked = {
    query: { operation: "compare", selection: "holding", paths, when: null },
    at: now,
    ignored: [],
  } as const;
  const over = [first, second].find(({ isOver }) => isOver)?.results;
  if (over)
    return {
      ...asked,
      text: sentences("No coming trip is known", voice.paths(over)),
      values: [],
      results: over,
      isUnknown: true,
    };

  const byAge = question.words.some((word) => isOrder(word) && word.senses.some(({ verb }) => verb === "born_on"));
  const pairs = first.results
    .flatMap((one) => second.results.map((other) => [lastFact(one), lastFact(other)] as const))
    .filter(([one, other]) => one.id !== other.id)
    .slice(0, MOST_PAIRS)
    .flatMap(([own, theirs]) => {
      const [one, other] = [dated(inquiry, own, theirs, byAge), dated(inquiry, theirs, own, byAge)];
      return one && other
        ? { one, other, verdict: verdictOn(one.days, other.days), gap: gapBetween(one.days, other.days) }
        : [];
    });
  if (pairs.length === 0) return undefined;

  const [asksEarlier, asksLater] = [has(question.words, "earlier"), has(question.words, "later")];
  const isWhich = question.opening !== null && asksEarlier !== asksLater;
  const values = pairs.map(({ one, other, verdict, gap }) => {
    if (gap && has(question.words, "duration")) return lengthInWords(gap, question.text.toLowerCase());
    if (!isWhich || (verdict !== "before" && verdict !== "after")) return verdict;
    return (verdict === "before") === asksEarlier ? one.name : other.name;
  });
  const told = pairs.map(({ one, other, verdict, gap }) => {
    const distance = gap ? `${lengthInWords(gap, question.text.toLowerCase())} ` : "";
    const age = byAge && gap && `${voice.says(one.fact.subject, "is")} ${verdict === "before" ? "older" : "younger"}`;
    return sentences(
      age && `${age} than ${voice.name(other.fact.subject)}`,
      `${inWords(one)} is ${distance}${verdict} ${inWords(other)}`,
    );
  });
  const results = [first, second].flatMap((side) => assuming(side.plan, side.results));
  const lead = leadOf(
    question,
    pairs.map(({ verdict }) => verdict),
  );
  const text = sentences(voice.conflictIn(results, now), lead, ...told, assumptionsOf(results));
  return { ...asked, text, values: isWhich ? unique(values) : values, results };
}

/** A birthday is the next one. Beside something that is over, it is the one in that year. */
function dated(inquiry: Inquiry, fact: StoredFact, against: StoredFact, byAge: boolean): Dated | undefined {
  const { voice, now } = inquiry;
  if (fact.predicate !== "born_on") return byAge ? undefined : occasionOf(inquiry, fact);
  const [whose, { name }] = [voice.possessive(fact.subject), fact.subject];
  if (byAge) {
    const days = valueDays(fact);
    return days && { fact, days, name, label: `${whose} birth` };
  }
  const beside = against.predicate === "born_on" ? oneDay(now) : occasionOf(inquiry, against).days;
  if (beside.to > now)
    return { fact, name, days: birthdayFrom(fact, Math.min(now, beside.from)), label: `${whose} next birthday` };
  const newYear = Date.parse(`${dayOf(beside.from).slice(0, 4)}-01-01`);
  return { fact, name, days: birthdayFrom(fact, newYear), label: `${whose} birthday` };
}

function occasionOf({ voice, graph }: Inquiry, fact: StoredFact): Dated {
  const { subject, predicate, topic, object } = fact;
  const whose = voice.possessive(subject);
  const date = valueDays(fact);
  if (date)
    return { fact, days: date, name: topic ?? subject.name, label: topic ? `${whose} ${topic}` : voice.name(subject) };
  const held = heldDays(fact, graph.claimOf(fact));
  const isTrip = PREDICATES[predicate].brief;
  const days = isTrip ? held : { ...oneDay(held.from), isVague: held.isVague };
  return { fact, days, name: object.name, label: `${whose} ${isTrip ? "trip to" : "start with"} ${object.name}` };
}

function inWords({ label, days, fact }: Dated): string {
  return `${label} (${days.isVague ? "about " : ""}${daysInWords(days)}) ${cite(fact)}`;
}

function verdictOn(one: Days, other: Days): Verdict {
  if (one.to <= other.from) return "before";
  if (one.from >= other.to) return "after";
  if (one.isVague || other.isVague) return "too close to tell from";
  return one.to - one.from === DAY && other.to - other.from === DAY ? "on the same day as" : "during";
}

/** From the last day of the earlier to the first of the later, if both are known to the day. */
function gapBetween(one: Days, other: Days): Period | undefined {
  const gap = { from: Math.min(one.to, other.to) - DAY, to: Math.max(one.from, other.from) };
  return gap.to > gap.from && !one.isVague && !other.isVague ? gap : undefined;
}

function leadOf({ words, opening }: Question, verdicts: readonly Verdict[]): string | undefined {
  const [verdict, ...others] = unique(verdicts);
  if (others.length > 0) return "It differs";
  if (!verdict || verdict === "too close to tell from") return "The notes do not date them closely enough";
  const forAll = verdicts.length > 1 ? `, for ${verdicts.length === 2 ? "both" : `all ${verdicts.length}`}` : "";
  const asked = (["earlier", "later", "together"] as const).filter((marker) => has(words, marker));
  const found = verdict === "before" ? "earlier" : verdict === "after" ? "later" : "together";
  if (asked.length > 1) return `${verdict.charAt(0).toUpperCase()}${verdict.slice(1).replace(/ as$/, "")}${forAll}`;
  return opening === null ? `${(asked[0] ?? "together") === found ? "Yes" : "No"}${forAll}` : undefined;
}

import { PREDICATES } from "../../predicates/index.js";
import { unique } from "../collections.js";
import { MONTH_PATTERN, unitOf } from "../english/calendar.js";
import type { StoredFact } from "../graph/index.js";
import type { QueryPath } from "../reader/questions/query.js";
import { cite } from "../recall/context/lines.js";
import { isInConflict, type Reached } from "../relations/index.js";
import { contains, DAY, dayOf, keyOf, type Period } from "../timeline/index.js";
import { assumptionsOf, sentences } from "./answer-text.js";
import { type Stretch, within } from "./asked.js";
import { birthdayFrom, type Days, daysInWords, heldDays, lengthInWords, oneDay, valueDays } from "./dates.js";
import { type Finding, type Inquiry, pathOf } from "./finding.js";
import { isPastTense, isYesOrNo } from "./form.js";
import { lastTie, type Route, routesFor } from "./search.js";
import { isTrusted } from "./trust.js";

const MOST_PAIRS = 12;
const ORDER =
  /\b(before|after|during|than|ahead of|prior to|(clash|overlap|coincide|conflict)\w*( with)?|same day as)\b/gi;
const CHOICE = /\b(or|and|on|for|by)\b|,/gi;
const RANKING =
  /\b(first|sooner|earlier|later|older|younger|elder|eldest|oldest|youngest|same day|how many \w+ .*between)\b/i;
const AGE = /\b(older|younger|elder|eldest|oldest|youngest|born)\b/i;

/** An event that is only named stands for its date. */
const ITS_DATE: QueryPath = {
  start: "",
  steps: [{ verb: "scheduled_for", inverse: false, topic: null, object: null }],
};

type Verdict = "before" | "after" | "on the same day as" | "during" | "too close to tell from";

interface Side {
  readonly route: Route;
  readonly results: readonly Reached[];
}

interface Dated {
  readonly result: Reached;
  readonly fact: StoredFact;
  readonly days: Days;
  readonly label: string;
}

export function isComparison({ asked: { text }, read }: Inquiry): boolean {
  const hasOrder = text.search(ORDER) >= 0;
  if (read?.operation === "compare") return hasOrder || RANKING.test(text) || isYesOrNo(text);
  return (
    /\b(before|after|earlier|later) or (before|after|earlier|later)\b/i.test(text) ||
    (hasOrder && isYesOrNo(text) && !/\b(before|after)\W*$/i.test(text)) ||
    (RANKING.test(text) && /\b(or|between)\b/i.test(text))
  );
}

/** Cuts the question in two at a word such as "before", finds a date for each half, and orders them. */
export async function compare(inquiry: Inquiry): Promise<Finding | undefined> {
  const { text } = inquiry.asked;
  for (const { 0: pivot, index } of [...text.matchAll(ORDER), ...text.matchAll(CHOICE)].slice(0, 6)) {
    const first = await sideOf(inquiry, { start: 0, end: index });
    const second = first && (await sideOf(inquiry, { start: index + pivot.length, end: text.length }));
    const finding = first && second && ordered(inquiry, first, second);
    if (finding) return finding;
  }
  return undefined;
}

async function sideOf(inquiry: Inquiry, half: Stretch): Promise<Side | undefined> {
  const { read, around } = inquiry;
  const whole = within(inquiry.asked, half);
  const isPivot = (start: number): boolean => whole.text.slice(start).search(ORDER) === 0;
  const asked = { ...whole, words: whole.words.filter(({ start }) => !isPivot(start)) };
  const said = asked.text.slice(half.start, half.end);
  const isOwn = ({ start, steps }: Route): boolean =>
    start.start >= 0 || steps.some(({ anchors }) => anchors.length > 0);
  for (const route of await routesFor(asked, [...(read?.paths ?? []), ITS_DATE], around)) {
    const results = isOwn(route) && isTrusted(asked, route) ? datedEnds(inquiry, route, said) : [];
    if (results.length > 0) return { route, results };
  }
  return undefined;
}

/** "My trip" is the coming one, unless the question is in the past tense or none is coming. */
function datedEnds({ asked, now, around }: Inquiry, { ends, named }: Route, said: string): Reached[] {
  const meant = named.length > 0 ? named : ends;
  const factOf = (end: Reached): StoredFact => lastTie(end).fact;
  if (!meant.every((end) => PREDICATES[factOf(end).predicate].brief)) {
    const isDate = (fact: StoredFact): boolean => fact.predicate === "born_on" || valueDays(fact) !== undefined;
    const dates = meant.filter(
      (end) => isDate(factOf(end)) && (contains(factOf(end), now) || factOf(end).statedAt > now),
    );
    return dates.length > 0 ? dates : named.filter((end) => !PREDICATES[factOf(end).predicate].timeless);
  }

  const [month] = new RegExp(String.raw`\b${MONTH_PATTERN}\b`).exec(keyOf(said)) ?? [];
  const monthOf = (time: number | undefined): number => new Date(time ?? Number.NaN).getUTCMonth();
  const isInMonth = (fact: StoredFact): boolean =>
    !month || monthOf(heldDays(fact, around.claimOf(fact)).from) === monthOf(unitOf(month, now, "nearest")?.start);
  const trips = meant.filter((end) => isInMonth(factOf(end))).sort((a, b) => factOf(a).from - factOf(b).from);
  const coming = trips.find((end) => factOf(end).to > now);
  const last = trips.findLast((end) => factOf(end).from <= now);
  const looksBack =
    /\b(last|previous)\b/i.test(said) || (isPastTense(asked.text) && !/\b(next|(up)?coming)\b/i.test(said));
  return [looksBack ? (last ?? coming) : (coming ?? last)].flatMap((trip) => trip ?? []);
}

function ordered(inquiry: Inquiry, first: Side, second: Side): Finding | undefined {
  const { asked, now, voice } = inquiry;
  const pairs = first.results
    .flatMap((one) => second.results.map((other) => [dated(inquiry, one, other), dated(inquiry, other, one)] as const))
    .flatMap(([one, other]) => (one && other && one.fact.id !== other.fact.id ? [{ one, other }] : []))
    .slice(0, MOST_PAIRS)
    .map((pair) => ({ ...pair, verdict: verdictOn(pair.one.days, pair.other.days) }));
  if (pairs.length === 0) return undefined;

  const values = pairs.map(({ verdict }) => verdict);
  const results = [...first.results, ...second.results];
  const hasConflict = results.some((result) => isInConflict(result, now));
  const byAge = AGE.test(asked.text) && pairs.every(({ one, other }) => one.fact.predicate === other.fact.predicate);
  const told = pairs.map(({ one, other, verdict }) => {
    const gap = gapBetween(one.days, other.days);
    const distance = gap && !one.days.isVague && !other.days.isVague ? `${lengthInWords(gap, asked.text)} ` : "";
    const age = byAge && gap && `${voice.says(one.fact.subject, "is")} ${verdict === "before" ? "older" : "younger"}`;
    return sentences(
      age && `${age} than ${voice.name(other.fact.subject)}`,
      `${inWords(one)} is ${distance}${verdict} ${inWords(other)}`,
    );
  });
  return {
    query: { operation: "compare", paths: [pathOf(first.route), pathOf(second.route)], when: null },
    text: sentences(
      hasConflict && "The notes conflict, and neither outranks the other",
      leadOf(asked.text, values, byAge),
      ...told,
      assumptionsOf(results),
    ),
    values,
    results,
    isInConflict: hasConflict,
  };
}

/** A birthday is the next one. Beside something that is over, it is the one in that year. */
function dated(inquiry: Inquiry, result: Reached, against: Reached): Dated | undefined {
  const { asked, voice, now } = inquiry;
  const { fact } = lastTie(result);
  const whose = voice.possessive(fact.subject);
  if (fact.predicate !== "born_on") return { result, fact, ...occasionOf(inquiry, fact) };
  if (AGE.test(asked.text)) {
    const days = valueDays(fact);
    return days && { result, fact, days, label: `${whose} birth` };
  }
  const { fact: other } = lastTie(against);
  const beside = other.predicate === "born_on" ? oneDay(now) : occasionOf(inquiry, other).days;
  if (beside.to > now)
    return { result, fact, days: birthdayFrom(fact, Math.min(now, beside.from)), label: `${whose} next birthday` };
  const newYear = Date.parse(`${dayOf(beside.from).slice(0, 4)}-01-01`);
  return { result, fact, days: birthdayFrom(fact, newYear), label: `${whose} birthday` };
}

function occasionOf({ voice, around }: Inquiry, fact: StoredFact): Pick<Dated, "days" | "label"> {
  const { subject, predicate, topic, object } = fact;
  const date = valueDays(fact);
  if (date) return { days: date, label: topic ? `${voice.possessive(subject)} ${topic}` : voice.name(subject) };
  const held = heldDays(fact, around.claimOf(fact));
  if (PREDICATES[predicate].brief) return { days: held, label: `${voice.possessive(subject)} trip to ${object.name}` };
  return {
    days: { ...oneDay(held.from), isVague: held.isVague },
    label: `${voice.possessive(subject)} start with ${object.name}`,
  };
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

/** From the last day of the earlier to the first of the later. */
function gapBetween(one: Days, other: Days): Period | undefined {
  const gap = { from: Math.min(one.to, other.to) - DAY, to: Math.max(one.from, other.from) };
  return gap.to > gap.from ? gap : undefined;
}

function leadOf(question: string, verdicts: readonly Verdict[], byAge: boolean): string | undefined {
  const [verdict, ...others] = unique(verdicts);
  if (others.length > 0) return "It differs";
  if (!verdict || verdict === "too close to tell from") return "The notes do not date them closely enough";
  const forAll = verdicts.length > 1 ? `, for ${verdicts.length === 2 ? "both" : `all ${verdicts.length}`}` : "";
  const proposed = [
    { words: /\b(before|earlier|sooner|older|ahead|prior)\b/i, holds: verdict === "before" },
    { words: /\b(after|later|younger)\b/i, holds: verdict === "after" },
    {
      words: /\b(during|clash|overlap|coincide|conflict|same day)/i,
      holds: verdict !== "before" && verdict !== "after",
    },
  ].filter(({ words }) => words.test(question));
  if (isYesOrNo(question) && proposed.length === 1 && !/\bor\b/i.test(question))
    return `${proposed[0]?.holds ? "Yes" : "No"}${forAll}`;
  if (byAge || proposed.length < 2) return undefined;
  return `${verdict.charAt(0).toUpperCase()}${verdict.slice(1).replace(/ as$/, "")}${forAll}`;
}

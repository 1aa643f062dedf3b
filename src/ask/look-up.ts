import { match } from "ts-pattern";
import { PREDICATES } from "../../predicates/index.js";
import { groupBy, unique } from "../collections.js";
import { stemsOf } from "../english/words.js";
import type { StoredFact } from "../graph/index.js";
import type { Operation } from "../reader/questions/query.js";
import { isInConflict, type Reached } from "../relations/index.js";
import { contains, dayOf, isSingleValued, keyOf, overlap, type Period } from "../timeline/index.js";
import { listed, sentences } from "./answer-text.js";
import { blanked, type Word } from "./asked.js";
import { birthdayFrom, heldDays, lengthInWords, oneDay, startInWords, valueDays, wholeUnits } from "./dates.js";
import { type Finding, type Inquiry, pathOf } from "./finding.js";
import { isNeeded, STRENGTH } from "./fit.js";
import { asksForNumber, hasNumber, isPastTense, isYesOrNo } from "./form.js";
import { lastTie, type Route, routesFor } from "./search.js";
import { assumedBy, isPlausible, isTrusted, missedBy } from "./trust.js";

type LookUp = Exclude<Operation, "compare" | "relation">;

/** The results that an operation picks, and the values that it makes of them. */
interface Outcome {
  readonly results: readonly Reached[];
  readonly values: readonly string[];
  /** What the answer opens with. */
  readonly lead?: string;
}

const EARLIER = /\b(previously|formerly|(?<!\b(is|are|be) )used to|did .* use to)\b/;
const EARLIEST = /\b(first|original(ly)?|initial(ly)?|start(ed)? (on|with))\b/;

const factOf = (reached: Reached): StoredFact => lastTie(reached).fact;

/** Answers a question that has one path. `period` is the time that it asks about, if not the present. */
export async function lookUp(inquiry: Inquiry, period: Period | null): Promise<Finding | undefined> {
  const { asked, read, around, voice, now } = inquiry;
  const routes = await routesFor(asked, read?.paths.slice(0, 1) ?? [], around);
  const route = chosen(inquiry, routes);
  if (!route) return undefined;

  const operation = operationFor(inquiry, route);
  const ends = route.named.length > 0 ? route.named : route.ends;
  const outcome = match(operation)
    .with("get", () => get(inquiry, route, period))
    .with("count", () => count(inquiry, ends, period))
    .with("previous", () => plain(inquiry, previous(inquiry, route)))
    .with("first", () =>
      plain(
        inquiry,
        perSubject(ends, (own) => extreme(own, ({ from }) => -from)),
      ),
    )
    .with("when", () => when(inquiry, route, period))
    .with("duration", () => duration(inquiry, route))
    .exhaustive();
  if (!outcome || outcome.results.length === 0) return undefined;

  const { results, values, lead } = outcome;
  const hasConflict = results.some((result) => isInConflict(result, around.view.asOf));
  const isPresent = operation === "get" && (!period || contains(period, now));
  return {
    query: { operation, paths: [pathOf(route)], when: period && dayOf(around.view.asOf) },
    text: sentences(
      hasConflict ? "The notes conflict, and neither outranks the other" : lead,
      voice.paths(results, operation !== "count" && !isPresent),
    ),
    values,
    results,
    isInConflict: hasConflict,
    route: isPresent ? route : undefined,
  };
}

/** The best route that answers the question as it stands, or else one that does so on an assumption. */
function chosen(inquiry: Inquiry, routes: readonly Route[]): Route | undefined {
  const { asked } = inquiry;
  const suitable = routes.filter((route) => suitsQuestion(inquiry, route));
  const trusted = suitable.find((route) => {
    const proposed = proposedValue(inquiry, route);
    const missed = missedBy(asked, route).filter((word) => !proposed.includes(word));
    return isTrusted(asked, route, missed);
  });
  if (trusted || isYesOrNo(asked.text) || asksForNumber(asked.text)) return trusted;
  const likely = suitable.find((route) => isPlausible(asked, route));
  return likely && { ...likely, ends: likely.ends.map((end) => ({ ...end, assumes: assumedBy(asked, likely) })) };
}

/** In "Does Edda live in Vell?", the words of a value that the slot does not have. */
function proposedValue({ asked, read }: Inquiry, route: Route): Word[] {
  const last = route.steps.at(-1);
  if (!isYesOrNo(asked.text) || route.named.length > 0 || !last) return [];
  const given = stemsOf(read?.paths[0]?.steps.at(-1)?.object ?? "");
  const after = Math.max(route.start.end, ...last.anchors.map(({ end }) => end));
  const isValue = ({ start, stem }: Word): boolean =>
    given.includes(stem) || /[\p{Lu}\d]/u.test(asked.text[start] ?? "");
  return missedBy(asked, route).filter((word) => word.start > after && isValue(word));
}

/** "Where was Joss born?" is not answered by a date, nor "When was he born?" by a place. */
function suitsQuestion({ asked, read }: Inquiry, { ends, account }: Route): boolean {
  const question = keyOf(asked.text);
  const facts = ends.map(factOf);
  const counted = asked.words.find(({ start }) => /\bhow many $/i.test(asked.text.slice(0, start)));
  // Facts are counted only if they are the things asked about, and not because their sentence mentions those.
  if (counted && isNeeded(counted) && account.get(counted) !== STRENGTH.exact && read?.operation !== "count")
    return facts.some(({ object }) => hasNumber(object.name));
  if (/^(who|where|(in )?(what|which) (city|country|town|place))\b/.test(question))
    return !facts.some(({ predicate }) => PREDICATES[predicate].to === "date");
  return !/^when\b.*\bborn\b/.test(question) || facts.some(({ object }) => /\d/.test(object.key));
}

/** The question's own words decide where they can, since a small model often picks a neighbouring operation. */
function operationFor({ asked, read }: Inquiry, { account, start, steps, ends, named }: Route): LookUp {
  const topics = stemsOf(steps.map(({ topic, object }) => `${topic ?? ""} ${object ?? ""}`).join(" "));
  const question = keyOf(
    blanked(asked.text, [start, ...[...account.keys()].filter(({ stem }) => topics.includes(stem))]),
  );
  const isPast = isPastTense(question);
  const facts = ends.map(factOf);
  const isDate = facts.some(({ predicate }) => PREDICATES[predicate].to === "date");
  const isStored =
    named.length === 0 && facts.some(({ predicate }) => /^(has_attribute|prefers|decided)$/.test(predicate));
  const says = (operation: LookUp, pattern: RegExp): boolean => pattern.test(question) || read?.operation === operation;

  if (/\bhow (long|many \w+) (is it |is there )?(until|till)\b/.test(question)) return "duration";
  if (!isStored && !isDate) {
    if (/\bhow (long|many (day|week|month|year)s)\b/.test(question)) return "duration";
    if (/(^|, |know )(since )?when\b|\b(what|which) (year|month|date|day)\b/.test(question)) return "when";
  }
  if (steps.at(-1)?.gained.some(({ isFormer }) => isFormer) || EARLIER.test(question)) return "previous";
  if (isPast && /\b(before|earlier|prior)\b/.test(question)) return "previous";
  if (isPast && EARLIEST.test(question)) return "first";
  const isNumber = isStored && facts.some(({ objectKind }) => objectKind === "value") && steps.at(-1)?.verb !== "kin";
  return !isNumber &&
    says("count", /\b(how many|number of)\b/) &&
    !/^(wh|is|are|do)/.test(question.replace(/.*number of/, ""))
    ? "count"
    : "get";
}

function plain({ voice }: Inquiry, results: readonly Reached[]): Outcome {
  const values = unique(results.map(({ end }) => end.name));
  const isPlain = results.length === 1 && results[0]?.path.length === 1;
  return { results, values, lead: isPlain ? undefined : listed(unique(results.map(({ end }) => voice.name(end)))) };
}

function get(inquiry: Inquiry, route: Route, period: Period | null): Outcome | undefined {
  const { asked, now } = inquiry;
  const holding = inTime(inquiry, route.ends, period);
  if (isYesOrNo(asked.text) && (route.named.length > 0 || proposedValue(inquiry, route).length > 0)) {
    const isEver = !period && /\bever\b|^(did|was|were)\b|\bbeen to\b/i.test(asked.text);
    const confirming = isEver ? route.named : inTime(inquiry, route.named, period);
    if (confirming.length > 0) return { results: confirming, values: ["yes"], lead: "Yes" };
    // A list that lacks a value does not deny it.
    const denying = [...route.named, ...(isEver ? [] : holding.filter((end) => isSingleValued(factOf(end))))];
    return { results: denying, values: ["no"], lead: "No" };
  }
  if (route.named.length > 0) {
    const results = inTime(inquiry, route.named, period);
    const values = unique(results.map((result) => lastTie(result).from.name));
    return route.steps.length > 1 ? { results, values, lead: listed(values) } : undefined;
  }
  if (holding.some((end) => factOf(end).predicate === "born_on")) return birthdays(inquiry, holding);
  if (holding.length > 0 || period) return plain(inquiry, holding);

  const planned = route.ends.filter((end) => factOf(end).from > now);
  const latest = planned.length > 0 ? planned : perSubject(route.ends, (own) => extreme(own, ({ to }) => to));
  return isPastTense(asked.text) ? plain(inquiry, latest) : { results: latest, values: [], lead: "None at present" };
}

/** Those that hold at the time asked about. Trips hold for days, so they go by the question's tense. */
function inTime({ asked, now }: Inquiry, ends: readonly Reached[], period: Period | null): Reached[] {
  const where = (test: (fact: StoredFact) => boolean): Reached[] => ends.filter((end) => test(factOf(end)));
  const isBrief = ends.some((end) => PREDICATES[factOf(end).predicate].brief);
  const isDate = ends.some((end) => PREDICATES[factOf(end).predicate].to === "date");
  if (period && (isBrief || !(contains(period, now) || (isDate && !isPastTense(asked.text)))))
    return where((fact) => overlap(fact, period));
  if (isBrief) {
    const looksBack = isPastTense(asked.text) || /\b(been|visited|travell?ed|taken|last)\b/i.test(asked.text);
    const trips = where(({ from, to }) => (looksBack ? from <= now : to > now));
    if (!/\b(next|last|latest|recent)\b/i.test(asked.text)) return trips;
    return extreme(trips, ({ from }) => (looksBack ? from : -from));
  }
  const planned = /\bwill\b|\bmoving\b/i.test(asked.text) ? where(({ from }) => from > now) : [];
  return planned.length > 0 ? planned : where((fact) => contains(fact, now));
}

function birthdays({ asked, voice, now }: Inquiry, results: readonly Reached[]): Outcome {
  const wantsAge = /\b(how old|age)\b/i.test(asked.text);
  const told = results.map(factOf).map((fact) => {
    const born = valueDays(fact);
    if (wantsAge && born) {
      const age = String(wholeUnits({ from: born.from, to: now }, "year"));
      return { value: age, lead: `${voice.says(fact.subject, "is")} ${age}` };
    }
    const next = `${voice.possessive(fact.subject)} next birthday is on ${dayOf(birthdayFrom(fact, now).from)}`;
    return { value: fact.object.name, lead: /birthday/i.test(asked.text) && next };
  });
  return { results, values: told.map(({ value }) => value), lead: sentences(...told.map(({ lead }) => lead)) };
}

function count(inquiry: Inquiry, ends: readonly Reached[], period: Period | null): Outcome {
  const results = inTime(inquiry, ends, period);
  const isTrips =
    results.some((end) => PREDICATES[factOf(end).predicate].brief) &&
    !/places|cities|countries/.test(inquiry.asked.text);
  const total = isTrips ? results.length : unique(results.map(({ end }) => end.key)).length;
  const lead = `${inquiry.around.isCut ? "At least " : ""}${total} that the memory knows of`;
  return { results, values: [String(total)], lead };
}

/** What came before the value that is named, or else the last that is over. */
function previous({ now }: Inquiry, { ends, named }: Route): Reached[] {
  const until = Math.min(now, ...named.map((end) => factOf(end).from));
  const over = ends.filter((end) => factOf(end).to <= until);
  return perSubject(over, (own) => extreme(own, ({ to }) => to));
}

function when(inquiry: Inquiry, route: Route, period: Period | null): Outcome {
  const { asked, around, now } = inquiry;
  const wantsEnd = /\b(leave|left|quit|stop(ped)?|end(ed)?|sell|sold|cancel(led)?|back|return)\b(?! for)/i.test(
    asked.text,
  );
  const ends = route.named.length > 0 ? route.named : route.ends;
  const timely = wantsEnd || route.named.length > 0 ? ends : inTime(inquiry, ends, period);
  const trips = ends.every((end) => PREDICATES[factOf(end).predicate].brief) ? inTime(inquiry, ends, period) : [];
  const results = (trips.length > 0 ? trips : timely).filter((end) => {
    const { predicate, to } = factOf(end);
    return !PREDICATES[predicate].timeless && (!wantsEnd || to <= now || PREDICATES[predicate].brief);
  });
  const values = results.map(factOf).map((fact) => {
    if (!wantsEnd) return startInWords(fact, around.claimOf(fact));
    return dayOf(PREDICATES[fact.predicate].brief ? heldDays(fact, around.claimOf(fact)).to - 1 : fact.to);
  });
  return { results, values, lead: listed(unique(values)) };
}

function duration(inquiry: Inquiry, route: Route): Outcome {
  const { asked, around, now } = inquiry;
  const question = keyOf(asked.text);
  const today = oneDay(now).from;
  const ends = route.named.length > 0 ? route.named : route.ends;
  const timely = inTime(inquiry, ends, null);
  const measured = (timely.length > 0 ? timely : route.named).flatMap((result) => {
    const fact = factOf(result);
    const held = heldDays(fact, around.claimOf(fact));
    const { brief, timeless } = PREDICATES[fact.predicate];
    const date = fact.predicate === "born_on" ? birthdayFrom(fact, now) : (valueDays(fact) ?? held);
    let span: Period = { from: held.from, to: brief ? held.to : Math.min(fact.to, today) };
    if (/\b(until|till)\b/.test(question)) span = { from: today, to: date.from };
    else if (/\b(ago|since)\b/.test(question)) span = { from: date.from, to: today };
    else if (timeless || (brief && held.isVague)) return [];
    return span.to < span.from ? [] : [{ result, length: lengthInWords(span, question) }];
  });
  const values = measured.map(({ length }) => length);
  return { results: measured.map(({ result }) => result), values, lead: listed(values) };
}

function perSubject(ends: readonly Reached[], pick: (own: Reached[]) => Reached[]): Reached[] {
  return [...groupBy(ends, (end) => lastTie(end).from.key).values()].flatMap(pick);
}

function extreme(ends: readonly Reached[], measure: (fact: StoredFact) => number): Reached[] {
  const most = Math.max(...ends.map((end) => measure(factOf(end))));
  return ends.filter((end) => measure(factOf(end)) === most);
}

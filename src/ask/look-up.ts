import { match } from "ts-pattern";
import { PREDICATES } from "../../predicates/index.js";
import { unique } from "../collections.js";
import type { Reached } from "../relations/index.js";
import { contains, dayOf, isSingleValued, type Period, type Term } from "../timeline/index.js";
import { birthdayFrom, dateOf, heldDays, lengthInWords, oneDay, startInWords, valueDays, wholeUnits } from "./dates.js";
import { type Inquiry, lastFact, lastTie, type Outcome, timeAskedAbout } from "./inquiry.js";
import { assuming, byFit, type Plan, plansFor } from "./plan.js";
import { has } from "./question.js";
import { pathOf } from "./search.js";
import { select } from "./select.js";
import { listed, sentences } from "./voice.js";

/** The results that an answer rests on, and the values that it makes of them. */
interface Found {
  readonly results: readonly Reached[];
  readonly values: readonly string[];
  /** What the answer opens with. */
  readonly lead?: string;
}

const NOBODY = "None that the memory knows of";

/** Answers a question that has one path. */
export async function lookUp(inquiry: Inquiry): Promise<Outcome | undefined> {
  const { question, reading, voice } = inquiry;
  const plans = await plansFor(inquiry, reading.query?.paths[0]);
  const tried: (Found & { plan: Plan })[] = [];
  for (const plan of plans.filter((plan) => plans[0] && byFit(plan, plans[0]) === 0)) {
    const found = run(inquiry, plan.selection === "not" ? await turned(inquiry, plan) : plan);
    if (found && found.results.length > 0) tried.push({ ...found, plan });
  }
  const [best] = tried;
  if (!best) return undefined;

  const { plan, values, lead } = best;
  const { route, operation, selection, offered, ignored } = plan;
  const isTrip = route.steps.at(-1)?.verb === "travels_to";
  const isRival = (other: Found): boolean => !isTrip && other.values.some((value) => !values.includes(value));
  const slot = route.steps.at(-1);
  const choice =
    tried.some(isRival) && slot ? [`the question asks for ${slot.topic || slot.verb.replaceAll("_", " ")}`] : [];
  const cut =
    inquiry.graph.isCut && operation !== "count" && best.results.length > 1 ? ["the newest facts are enough"] : [];
  const results = assuming({ ...plan, assumes: [...plan.assumes, ...choice, ...cut] }, best.results);
  const at = timeAskedAbout(inquiry);
  const path = pathOf(route);
  const steps = path.steps.map((step, index) =>
    offered && index === path.steps.length - 1 ? { ...step, object: offered } : step,
  );
  const isPresent = operation === "count" || (operation === "get" && selection === "holding" && at === inquiry.now);
  return {
    query: { operation, selection, paths: [{ ...path, steps }], when: question.period && dayOf(at) },
    text: sentences(voice.conflictIn(results, at) ?? lead, voice.paths(results, !isPresent)),
    ...{ values, results, at },
    ignored: ignored.map(({ text }) => text),
  };
}

/** "Who does not work at Acme?" is asked of everyone who works or worked anywhere. */
async function turned({ graph, question }: Inquiry, plan: Plan): Promise<Plan> {
  const { route } = plan;
  const [step, other] = route.steps;
  const [tie] = route.ends.map(lastTie);
  const isOfAnyone = route.start.isImplied && question.opening === "who";
  const place = step?.inverse ? tie?.from : isOfAnyone ? route.named[0]?.end : undefined;
  if (!place || other || !tie) return plan;
  const ties = await graph.tiesOfAnyone([tie.fact.predicate]);
  const ends = ties.filter(({ fact }) => fact.topic === tie.fact.topic).map((own) => ({ end: own.to, path: [own] }));
  const named = ends.filter(({ end }) => end.key === place.key);
  return { ...plan, route: { ...route, ends, named, start: { ...route.start, text: "*" } } };
}

function run(inquiry: Inquiry, plan: Plan): Found | undefined {
  const { question, now } = inquiry;
  const { route, operation, selection, offered } = plan;
  const time = { ...question, now };
  if (
    question.opening === null &&
    operation === "get" &&
    (route.named.length > 0 || offered || selection === "changed")
  )
    return yesOrNo(inquiry, plan);
  if (selection === "not" && route.named.length === 0) return undefined;

  // "When did I move to Karn?" and "How many jobs have I had?" are not about the present.
  const isEver =
    !question.period && (operation === "count" ? question.isPast : operation !== "get" && route.named.length > 0);
  const isTrips = route.steps.at(-1)?.verb === "travels_to";
  const selected = select(
    selection === "holding" && isEver && !isTrips ? "ever" : selection,
    route.ends,
    route.named,
    time,
  );
  const results = selected.length === 0 && selection === "holding" && isEver ? route.named : selected;
  return match(operation)
    .with("get", () => get(inquiry, plan, results))
    .with("count", () => count(inquiry, plan, results))
    .with("when", () => when(inquiry, plan, results))
    .with("duration", () => duration(inquiry, results))
    .exhaustive();
}

function yesOrNo({ question, now }: Inquiry, { route: { ends, named }, selection, offered }: Plan): Found {
  const time = { ...question, now };
  const holding = select("holding", ends, [], time);
  const denying = [...named, ...holding.filter((end) => isSingleValued(lastFact(end)))];
  // "Yes" would be taken either way after "Doesn't she work there?", so the facts speak.
  if (selection === "not") return { results: denying, values: [] };
  const isEver = selection === "ever" || (selection === "holding" && question.isPast && !question.period);
  const asked = isEver ? "ever" : selection === "previous" || selection === "next" ? "itself" : selection;
  const confirming = offered
    ? []
    : asked === "itself"
      ? select(selection, ends, [], time).filter(({ end }) => named.some((other) => other.end.key === end.key))
      : select(asked, ends, asked === "first" ? [] : named, time).filter(
          (end) => named.length === 0 || named.some((other) => lastFact(other) === lastFact(end)),
        );
  if (confirming.length > 0) return { results: confirming, values: ["yes"], lead: "Yes" };
  // That the memory has no such past does not show that there was none.
  const isOpen = offered
    ? selection !== "holding" || isEver
    : selection === "previous" && named.some((end) => lastFact(end).to <= now);
  return { results: isOpen ? [] : selection === "changed" ? holding : denying, values: ["no"], lead: "No" };
}

/** Whether it is those who have the last step's value that are asked for, and not the value. */
function asksWho({ route: { start, steps, named }, selection }: Plan): boolean {
  if (selection === "previous" || (selection === "next" && named.length > 0)) return false;
  const isOfSeveral = steps.length > 1 && (steps[0]?.inverse || named.length > 0 || steps.at(-1)?.verb === "born_on");
  return start.text === "*" || (Boolean(isOfSeveral) && (named.length > 0 || selection !== "holding"));
}

function namesOf(plan: Plan, results: readonly Reached[]): Term[] {
  return results.map((result) => (asksWho(plan) ? lastTie(result).from : result.end));
}

function get(inquiry: Inquiry, plan: Plan, results: readonly Reached[]): Found | undefined {
  const { question, voice } = inquiry;
  const { route, selection } = plan;
  const isRelative = selection === "previous" || selection === "next";
  if (route.named.length > 0 && !asksWho(plan) && !isRelative) return undefined;
  if (route.start.text === "*" && selection === "holding") return undefined;
  if (results.length === 0) return inPlaceOf(inquiry, plan);
  if (results.every((end) => lastFact(end).predicate === "born_on")) return birthdays(inquiry, plan, results);

  const names = namesOf(plan, results);
  const isBare = results.length === 1 && results[0]?.path.length === 1 && question.opening !== "whose";
  const lead = isBare && selection !== "not" ? undefined : listed(unique(names.map((name) => voice.name(name))));
  return { results, values: unique(names.map(({ name }) => name)), lead };
}

/** What is said if the selection is empty. */
function inPlaceOf(inquiry: Inquiry, plan: Plan): Found | undefined {
  const { question, now } = inquiry;
  const { route, selection } = plan;
  const time = { ...question, now };
  if (selection === "ended" || selection === "changed" || selection === "not")
    return { results: select("holding", route.ends, [], { ...time, period: null }), values: [], lead: NOBODY };
  if (selection !== "holding" || question.period || asksWho(plan)) return undefined;
  const planned = select("next", route.ends, [], time);
  const last = select("previous", route.ends, [], time);
  if (question.isPast && last.length > 0) return get(inquiry, plan, last);
  return { results: planned.length > 0 ? planned : last, values: [], lead: "None at present" };
}

function birthdays({ question, voice, now }: Inquiry, plan: Plan, results: readonly Reached[]): Found | undefined {
  const at = timeAskedAbout({ question, now });
  const told = results.map(lastFact).map((fact) => {
    const born = valueDays(fact);
    const age = born && has(question.words, "age") && String(wholeUnits({ from: born.from, to: at }, "year"));
    if (age) return { value: age, lead: `${voice.says(fact.subject, at < now ? "was" : "is")} ${age}` };
    const day = dayOf(birthdayFrom(fact, now).from);
    const lead = /birthday/i.test(question.text) && `${voice.possessive(fact.subject)} next birthday is on ${day}`;
    const isWho = asksWho(plan) && question.opening !== "when";
    return { value: isWho ? fact.subject.name : plan.selection === "next" ? day : fact.object.name, lead };
  });
  if (has(question.words, "age") && !results.every((end) => valueDays(lastFact(end)))) return undefined;
  return { results, values: told.map(({ value }) => value), lead: sentences(...told.map(({ lead }) => lead)) };
}

function count({ graph, question }: Inquiry, plan: Plan, results: readonly Reached[]): Found {
  const isOccasions = plan.selection === "changed" || /\b(trips|times)\b/i.test(question.text);
  const total = isOccasions ? results.length : unique(namesOf(plan, results).map(({ key }) => key)).length;
  return {
    results,
    values: [String(total)],
    lead: `${graph.isCut ? "At least " : ""}${total} that the memory knows of`,
  };
}

function when({ graph, now }: Inquiry, { selection }: Plan, selected: readonly Reached[]): Found {
  const results = selected.filter((end) => !PREDICATES[lastFact(end).predicate].timeless);
  const values = results.map(lastFact).map((fact) => {
    const isEnd = selection === "ended" || (selection === "changed" && fact.to <= now && !fact.supersededBy);
    if (!isEnd) return startInWords(fact, graph.claimOf(fact));
    return dayOf(PREDICATES[fact.predicate].brief ? heldDays(fact, graph.claimOf(fact)).to - 1 : fact.to);
  });
  return { results, values, lead: listed(unique(values)) };
}

function duration({ question, graph, now }: Inquiry, selected: readonly Reached[]): Found {
  const today = oneDay(now).from;
  const current = selected.filter((end) => contains(lastFact(end), now));
  const measured = (current.length > 0 ? current : selected).flatMap((result) => {
    const fact = lastFact(result);
    const held = heldDays(fact, graph.claimOf(fact));
    const { brief, timeless } = PREDICATES[fact.predicate];
    const date = has(question.words, "ended") ? oneDay(fact.to) : (dateOf(fact, now) ?? held);
    let span: Period = { from: held.from, to: brief ? held.to : Math.min(fact.to, today) };
    if (has(question.words, "until")) span = { from: today, to: date.from };
    else if (has(question.words, "ago")) span = { from: date.from, to: today };
    else if (timeless || (brief && held.isVague)) return [];
    return span.to < span.from ? [] : [{ result, length: lengthInWords(span, question.text.toLowerCase()) }];
  });
  const values = measured.map(({ length }) => length);
  return { results: measured.map(({ result }) => result), values, lead: listed(values) };
}

// Whether a route answers a question, and with which operation.
import { PREDICATES } from "../../predicates/index.js";
import { unique } from "../collections.js";
import { unitOf } from "../english/calendar.js";
import type { Marker } from "../english/question-words.js";
import { hasNumber, stemsOf } from "../english/words.js";
import type { StoredFact } from "../graph/index.js";
import type { Operation, QueryPath, Selection } from "../reader/questions/query.js";
import type { Reached } from "../relations/index.js";
import { isSingleValued } from "../timeline/index.js";
import { type Inquiry, lastFact } from "./inquiry.js";
import { has, type Word } from "./question.js";
import { canStandFor, type Route, routesAlong, routesFor } from "./search.js";

/** The words that one step of a reader's may stand for, beyond its first. */
const PARAPHRASE = 2;
const SELECTING = ["not", "ended", "changed", "previous", "first", "next", "ever", "began"] as const;
/** These qualify an operation, or say nothing that changes the result. */
const QUALIFYING: readonly Marker[] = ["count", "duration", "when", "until", "ago", "age", "latest", "began", "ever"];
const DOES_A_LINK = /\b(do|does|did) (my|our|their|the|(\S+ ){0,2}\S+['’]s) /i;

export interface Plan {
  readonly route: Route;
  readonly operation: Exclude<Operation, "compare" | "relation">;
  readonly selection: Selection;
  /** In "Does Edda live in Vell?", a value that the slot does not have. */
  readonly offered: string | null;
  readonly ignored: readonly Word[];
  readonly assumes: readonly string[];
}

/** The reader's path as written, if it accounts for the question. Otherwise the plans that fit, best first. */
export async function plansFor(inquiry: Inquiry, path: QueryPath | undefined): Promise<Plan[]> {
  const planned = (routes: readonly Route[]): Plan[] => routes.flatMap((route) => planOf(inquiry, route) ?? []);
  const asRead = planned(path ? await routesAlong(inquiry, path) : []);
  const isClear = ({ route }: Plan): boolean =>
    route.steps.every(({ asking }) => asking.some(({ need }) => need !== "may"));
  const whole = asRead.filter((plan) => costOf(plan) === 0 && isClear(plan));
  const plans = whole.length > 0 ? whole : [...asRead, ...planned(await routesFor(inquiry))];
  const isTrip = ({ route }: Plan): number => Number(route.steps.at(-1)?.verb === "travels_to");
  const lastStated = ({ route }: Plan): number => Math.max(...route.ends.map((end) => lastFact(end).statedAt));
  return plans.sort((a, b) => byFit(a, b) || isTrip(b) - isTrip(a) || lastStated(b) - lastStated(a));
}

export function byFit(a: Plan, b: Plan): number {
  const [one, other] = [a.route, b.route];
  return (
    costOf(a) - costOf(b) ||
    one.steps.length - other.steps.length ||
    one.open.length - other.open.length ||
    one.steps.filter(({ inverse }) => inverse).length - other.steps.filter(({ inverse }) => inverse).length ||
    Number(one.start.isImplied ?? 0) - Number(other.start.isImplied ?? 0)
  );
}

export function costOf({ ignored, assumes }: Plan): number {
  return ignored.length + 0.6 * assumes.length;
}

/** The results, each with what the plan assumes. */
export function assuming({ assumes }: Plan, results: readonly Reached[]): Reached[] {
  return results.map((result) => ({
    ...result,
    assumes: unique([...assumes, result.assumes ?? []].flat()).join("; ") || undefined,
  }));
}

function planOf(inquiry: Inquiry, route: Route): Plan | undefined {
  const { question, reading } = inquiry;
  const asking = route.steps.flatMap((step) => step.asking);
  // "Left" asks for a slot and for its ending, where "end date" is only a slot.
  const marked = [...route.open, ...asking.filter(({ senses }) => senses.length > 0)];
  const selection = selectionOf(inquiry, route, marked);
  const operation = operationOf(inquiry, route, marked);
  if (!operation || stopsShort(inquiry, route)) return undefined;

  const offered = question.opening === null && route.named.length === 0 ? offeredBy(inquiry, route) : [];
  const isUsed = (marker: Marker): boolean =>
    marker === selection || QUALIFYING.includes(marker) || (marker === "advice" && reading.query !== undefined);
  const left = route.open.filter(
    (word) => word.need !== "may" && !word.markers.some(isUsed) && !offered.includes(word),
  );
  const spare = route.isAsRead ? PARAPHRASE * route.steps.filter(({ isParaphrased }) => isParaphrased).length : 0;
  const paraphrased = left.filter(canStandFor).slice(0, spare);
  const ignored = left.filter((word) => !paraphrased.includes(word));
  const isPlain = question.opening !== null && operation === "get" && selection === "holding";
  // Whoever a path leads back to may be of the kind that is wanted: "Which team owns Atlas?"
  const isVital = (word: Word): boolean => {
    if (word.need !== "must" || word.isName || word.kin) return word.need === "must";
    if (word.isWanted) return !route.steps[0]?.inverse;
    // The wording of a long chain seldom matches the notes' throughout.
    return word.isLink || word.markers.some((marker) => marker !== "sort") || !isChain(route);
  };
  const mayIgnore = isPlain ? asking.filter(({ isName }) => !isName).length : 0;
  if (ignored.length > mayIgnore || ignored.some(isVital)) return undefined;
  const isUnapplied = (marker: Marker): boolean => marker !== selection && has(marked, marker);
  if (isUnapplied("ended") || (isUnapplied("until") && operation !== "duration")) return undefined;

  const assumes = [route.start, ...route.steps].flatMap(({ assumes }) => assumes ?? []);
  return { route, operation, selection, ignored, assumes, offered: offered.map(({ text }) => text).join(" ") || null };
}

/** The question's own words decide, since a small model often picks a neighbouring operation. */
function selectionOf({ question, reading }: Inquiry, route: Route, marked: readonly Word[]): Selection {
  const said = SELECTING.filter((marker) => has(marked, marker));
  const read = said.find((marker) => marker === reading.query?.selection);
  const isLastTrip = has(marked, "latest") && route.steps.at(-1)?.verb === "travels_to";
  const selection = read ?? said[0] ?? (isLastTrip ? "previous" : "holding");
  return selection === "began" && !question.period ? "holding" : selection;
}

/** Undefined if the route does not give the kind of thing that is asked for. */
function operationOf(
  { question }: Inquiry,
  { ends, named, steps }: Route,
  marked: readonly Word[],
): Plan["operation"] | undefined {
  const facts = (named.length > 0 ? named : ends).map(lastFact);
  const isAll = (test: (fact: StoredFact) => boolean): boolean => facts.every(test);
  const isDate = isAll(({ predicate }) => PREDICATES[predicate].to === "date");
  const isValue =
    named.length === 0 && !steps.at(-1)?.inverse && isAll((fact) => fact.topic !== null && isSingleValued(fact));
  const isEvent = has(marked, "changed") || has(marked, "ended");
  if (has(marked, "duration")) {
    const isStored = isValue && !has(marked, "until") && isAll(({ object }) => hasNumber(object.name));
    return isStored && !/\b(has|have|ago|since)\b/i.test(question.text) ? "get" : "duration";
  }
  if (has(marked, "when")) {
    const isTime = isValue && isAll(({ object, statedAt }) => unitOf(object.key, statedAt, "future") !== undefined);
    if ((isDate || isTime) && !isEvent) return "get";
    return named.length > 0 ||
      isEvent ||
      has(marked, "began") ||
      steps.at(-1)?.asking.some(({ senses }) => senses.length > 0)
      ? "when"
      : undefined;
  }
  if (has(marked, "count")) {
    if (isValue && !isEvent && isAll(({ object }) => hasNumber(object.name))) return "get";
    // Facts are counted only if they are the things asked about, and not because their sentence mentions those.
    const counted = question.words[question.words.findIndex((word) => has([word], "count")) + 1];
    const topics = stemsOf(steps.map(({ topic }) => topic).join(" "));
    const isCounted =
      counted?.need === "may" ||
      counted?.kin ||
      counted?.senses.length ||
      counted?.stems.every((stem) => topics.includes(stem));
    return isCounted ? "count" : undefined;
  }
  return isDate && /^(who|where)$/.test(question.opening ?? "") && steps.length === 1 && !has(marked, "next")
    ? undefined
    : "get";
}

/** "What does my dentist charge?" and "Where is my gym?" are not answered by the dentist or the gym. */
function stopsShort({ question }: Inquiry, { steps, named }: Route): boolean {
  const last = steps.at(-1);
  const isGuess = last?.assumes && steps.length === 1 && last.asking.every(({ stems }) => stems.length === 0);
  if (!last || isGuess) return true;
  const subject = (question.opening && DOES_A_LINK.exec(question.text)?.index) || Number.POSITIVE_INFINITY;
  if (!last.asking.some(({ isLink, kin }) => isLink || kin) || named.length > 0) return false;
  const isPlace = last.verb === "kin" || last.verb === "colleague" ? false : PREDICATES[last.verb].to === "Place";
  const isTrip = last.verb === "travels_to";
  return (
    (!isTrip && last.asking.every(({ start }) => start > subject)) ||
    (question.opening === "where" && !isPlace && last.verb !== "has_attribute")
  );
}

function isChain({ steps }: Route): boolean {
  return steps.length > 1 && steps.some(({ verb }) => verb === "has_attribute");
}

function offeredBy({ reading }: Inquiry, { open, start, steps }: Route): Word[] {
  const given = stemsOf(reading.query?.paths[0]?.steps.at(-1)?.object ?? "");
  const after = Math.min(start.end, ...(steps.at(-1)?.asking ?? []).map(({ end }) => end));
  return open.filter((word) => word.start > after && (word.isName || word.stems.some((stem) => given.includes(stem))));
}

import { PREDICATE_NAMES, PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import { wordFor } from "../english/kin-words.js";
import { isInside } from "../english/phrases.js";
import { sensesOf } from "../english/question-words.js";
import { takesTopic } from "../english/slots.js";
import { stemsOf } from "../english/words.js";
import type { StoredFact } from "../graph/index.js";
import { MOST_STEPS, type QueryPath, type QueryStep } from "../reader/questions/query.js";
import { isKinTie, joined, type Reached, startingAt, type Tie } from "../relations/index.js";
import { contains, keyOf } from "../timeline/index.js";
import { agreement, type Fit, fitOf, SURE, type Way, WEAK, wordsNaming } from "./fit.js";
import { type Inquiry, lastFact, timeAskedAbout } from "./inquiry.js";
import { has, type Question, type Start, type Word } from "./question.js";

/** The routes that are taken further at each step, and the entities that each of them goes on from. */
const BEAM = 6;
const FAN_OUT = 500;
const CLAUSE_OPENER =
  /\b(do|does|did|is|are|was|were|has|have|that|who|which|where)\b(?!.*\b(do|does|did|is|are|was|were|has|have|that|who|which|where)\b)/i;

export interface Step extends QueryStep {
  /** The words that ask for it. */
  readonly asking: readonly Word[];
  /** The question says it in words that only the reader could place. */
  readonly isParaphrased: boolean;
  readonly assumes?: string;
}

/** A path through the graph, and how much of a question it accounts for. */
export interface Route {
  readonly start: Start;
  readonly steps: readonly Step[];
  /** The words that it leaves, in the order in which further steps should take them. */
  readonly open: readonly Word[];
  /** Where the last step leads, at any time; and those of them that the question names. */
  readonly ends: readonly Reached[];
  readonly named: readonly Reached[];
  /** Whether it is the reader's path, as written. */
  readonly isAsRead: boolean;
}

/** The reader's path, if the graph has it and the question asks for each of its steps. */
export async function routesAlong(inquiry: Inquiry, { start, steps }: QueryPath): Promise<Route[]> {
  let routes = startsCalled(inquiry.question, start).map((start) => beginning(inquiry.question, start));
  for (const read of steps) {
    const longer: Route[] = [];
    for (const route of routes) longer.push(...(await extensions(inquiry, route, [read], true)));
    routes = longer.slice(0, BEAM);
  }
  return routes.filter((route) => route.steps.length > 0).map((route) => ({ ...route, isAsRead: true }));
}

/** The facts along the reader's paths, whatever the question's other words ask. They are evidence, and no answer. */
export async function factsAlong({ question, reading, graph, slots }: Inquiry): Promise<StoredFact[]> {
  const facts: StoredFact[] = [];
  for (const { start, steps } of reading.query?.paths ?? []) {
    let ends = startsCalled(question, start).flatMap(({ entities }) => entities);
    for (const step of steps) {
      const ways = waysOf(await graph.tiesOf(ends.slice(0, FAN_OUT)));
      const best = Math.max(WEAK, ...ways.map((way) => agreement(slots, step, way)));
      const ties = ways.filter((way) => agreement(slots, step, way) === best).flatMap((way) => way.ties);
      facts.push(...ties.map(({ fact }) => fact));
      ends = ties.map(({ to }) => to);
    }
  }
  return uniqueBy(facts, ({ id }) => id);
}

function startsCalled({ starts }: Question, name: string): Start[] {
  return starts.filter(
    ({ text }) => keyOf(text) === keyOf(name) || stemsOf(text).some((stem) => stemsOf(name).includes(stem)),
  );
}

/** The routes that the question's own words lead along. What a reader saw in it counts for a step. */
export async function routesFor(inquiry: Inquiry): Promise<Route[]> {
  const { question, reading, graph } = inquiry;
  const read = reading.query?.paths.flatMap(({ steps }) => steps) ?? reading.slots ?? [];
  const found: Route[] = [];
  let beam = question.starts.map((start) => beginning(question, start));
  for (let depth = 0; depth < MOST_STEPS && beam.length > 0; depth++) {
    await graph.tiesOf(beam.flatMap((route) => onward(inquiry, route).from.map(({ end }) => end)));
    const longer: Route[] = [];
    for (const route of beam) longer.push(...(await extensions(inquiry, route, read, false)));
    found.push(...longer);
    const left = ({ open, steps }: Route): number =>
      open.filter(({ need }) => need !== "may").length + steps.filter(({ assumes }) => assumes).length;
    beam = longer
      .filter(({ open }) => open.length > 0)
      .sort((a, b) => left(a) - left(b))
      .slice(0, BEAM);
  }
  return found;
}

function beginning(question: Question, start: Start): Route {
  const stems = start.isImplied ? [] : start.entities.flatMap(({ name }) => stemsOf(name));
  const isOwn = (word: Word): boolean =>
    isInside(word, start) ||
    (word.isName && word.stems.every((stem) => stems.includes(stem))) ||
    // In "my colleague Noor", the name says it all.
    (word.isLink && word.end + 1 === start.start && /^\p{Lu}./u.test(start.text));
  // "Launch date" is a slot's name, but also the launch's date.
  const rests = question.words
    .filter((word) => word.start === start.start && word.end > start.end && !start.isImplied)
    .map((word) => ({
      ...word,
      stems: word.stems.slice(-1),
      senses: sensesOf(keyOf(question.text.slice(start.end, word.end))),
    }));
  const open = [...rests, ...outwards(question, start).filter((word) => !isOwn(word))];
  return { start, steps: [], open, ends: start.entities.flatMap(startingAt), named: [], isAsRead: false };
}

/** English builds a chain outwards from its name: in "Where does the boss of Joss's son live?", son, boss, live. */
function outwards({ text, words }: Question, start: Start): Word[] {
  const [left, right] = [
    words.filter(({ end }) => end <= start.start),
    words.filter((word) => word.start >= start.end),
  ];
  const isPossessed = (word: Word): boolean =>
    word.isLink && /^((my|our|their)|[^'’]+['’]s) (.+['’]s )?(\S+ )?$/i.test(text.slice(start.start, word.start));
  const clause = CLAUSE_OPENER.exec(text.slice(0, start.start))?.index ?? 0;
  const near = left.filter((word) => word.start > clause).reverse();
  return unique([...right.filter(isPossessed), ...near, ...right, ...left.reverse()]);
}

/** Where a route goes on from. "My former boss" is one whose fact has ended, and that accounts for "former". */
function onward(inquiry: Inquiry, { ends, named, steps, open }: Route): { from: Reached[]; open: Word[] } {
  const former = open.find((word) => has([word], "previous") && steps.at(-1)?.asking[0]?.start === word.end + 1);
  const holdingAt = (at: number): Reached[] =>
    (named.length > 0 ? named : ends).filter((end) => {
      if (end.path.length === 0 || PREDICATES[lastFact(end).predicate].brief) return true;
      return former ? lastFact(end).to <= at : contains(lastFact(end), at);
    });
  const then = holdingAt(timeAskedAbout(inquiry));
  const since = (end: Reached): Reached => ({ ...end, assumes: `${end.end.name} is meant, as today` });
  const from = then.length > 0 ? then : holdingAt(inquiry.now).map(since);
  return { from: uniqueBy(from, ({ end }) => end.key).slice(0, FAN_OUT), open: open.filter((word) => word !== former) };
}

/** The route with each further step that the question asks for. With `isBound`, that has to be one of `read`. */
async function extensions(
  inquiry: Inquiry,
  route: Route,
  read: readonly QueryStep[],
  isBound: boolean,
): Promise<Route[]> {
  const { question, graph, slots, reading } = inquiry;
  const { from, open } = onward(inquiry, route);
  const routes: Route[] = [];
  const add = (
    step: Omit<QueryStep, "object">,
    fit: Omit<Fit, "ties" | "named">,
    ends: Reached[],
    named: Reached[],
  ) => {
    const agreed = Math.max(0, ...read.map((one) => agreement(slots, one, step)));
    const vouched = Math.min(agreed, reading.query ? SURE : WEAK);
    const asking =
      fit.asking.length > 0 && fit.signs + vouched + named.length > 0 ? fit.asking : standIn(step, open, route, agreed);
    // "Who is in the choir?" has no word for its step.
    const isUnsaid = isBound && step.inverse && route.steps.length === 0 && open.every(({ need }) => need === "may");
    if (ends.length === 0 || (isBound && agreed === 0) || !(isUnsaid || comesNext(question, route, asking))) return;
    const meaning = step.topic || step.verb.replaceAll("_", " ");
    const assumes =
      named.length === 0 && fit.signs + vouched < SURE
        ? `"${asking.map(({ text }) => text).join(" ")}" means ${meaning}`
        : undefined;
    const { verb, inverse, topic } = step;
    const taken = { verb, inverse, topic, object: named[0]?.end.name ?? null, asking, assumes };
    routes.push({
      ...{ ...route, ends, named },
      steps: [...route.steps, { ...taken, isParaphrased: fit.signs < SURE && vouched === SURE }],
      open: open.filter((word) => !fit.words.includes(word) && !asking.includes(word)),
    });
  };

  const word = open.find(({ kin, senses }) => kin || senses.some(({ verb }) => verb === "colleague"));
  if (word && comesNext(question, route, [word])) {
    const relation = word.kin ? ({ kind: "kin", word: word.kin } as const) : ({ kind: "colleague" } as const);
    const ends = await graph.follow(from, relation, timeAskedAbout(inquiry));
    // An unnamed relative is stored as "Edda's sister", which the kin word does not name.
    const naming = ({ end }: Reached): Word[] =>
      end.key.includes("'s ") ? [] : wordsNaming(question, { to: end }, open);
    const step = { verb: relation.kind, inverse: false, topic: word.kin ? wordFor(word.kin) : null };
    const fit = { asking: [word], words: [word, ...ends.flatMap(naming)], signs: SURE };
    add(
      step,
      fit,
      ends,
      ends.filter((end) => naming(end).length > 0),
    );
  }

  const isAnyone = route.start.text === "*" && route.steps.length === 0;
  const ties = isAnyone
    ? await graph.tiesOfAnyone(predicatesOf(open.flatMap(({ senses }) => senses)))
    : await graph.tiesOf(from.map(({ end }) => end));
  const byEnd = new Map(from.map((reached) => [reached.end.key, reached]));
  const across = (ties: readonly Tie[]): Reached[] =>
    ties.flatMap((tie) => {
      const before = byEnd.get(tie.from.key) ?? { end: tie.from, path: [] };
      const isBack = before.path.some(({ fact, isForward }) => fact.id === tie.fact.id && isForward !== tie.isForward);
      return isBack ? [] : joined(before, { end: tie.to, path: [tie] });
    });
  for (const way of waysOf(ties)) {
    const fit = fitOf(inquiry, way, route.start, open, isBound);
    add(way, fit, across(fit.ties), across(fit.named));
  }
  return routes;
}

/** Ties of blood are left out, since kin words are followed by their own rules. */
function waysOf(ties: readonly Tie[]): Way[] {
  const isInverse = ({ fact, isForward }: Tie): boolean => !isForward && !PREDICATES[fact.predicate].symmetric;
  const plain = ties.filter(({ fact }) => fact.predicate === "partner_of" || !isKinTie(fact));
  return [...groupBy(plain, (tie) => `${tie.fact.predicate} ${isInverse(tie)}`).values()].flatMap(
    (all): Way | Way[] => {
      const kind = { verb: all[0].fact.predicate, inverse: isInverse(all[0]) };
      if (!takesTopic(kind.verb)) return { ...kind, topic: null, ties: all };
      const topics = [...groupBy(all, ({ fact }) => fact.topic)].flatMap(([topic, ties]) =>
        topic ? { ...kind, topic, ties } : [],
      );
      return kind.verb === "has_attribute" ? topics : [{ ...kind, topic: "", ties: all }, ...topics];
    },
  );
}

/** A step that no word asks for stands for the next word: if a reader saw it, or as a guess at one link of a chain. */
function standIn(
  { verb, inverse }: Omit<QueryStep, "object">,
  open: readonly Word[],
  route: Route,
  agreed: number,
): Word[] {
  const next = open.find((word) => word.need !== "may" && word.markers.length === 0);
  if (!next || !canStandFor(next)) return [];
  if (agreed > 0) return next.isLink && verb !== "colleague" && !takesTopic(verb as Predicate) ? [] : [next];
  const isGuess = verb === "has_attribute" && !inverse && next.isLink && route.steps.every(({ assumes }) => !assumes);
  return isGuess && open.some((word) => word !== next && word.need === "must" && word.markers.length === 0)
    ? [next]
    : [];
}

/** A word that a reader may have put in its own way. */
export function canStandFor({ isName, kin, markers, senses }: Word): boolean {
  return !isName && !kin && markers.length === 0 && !senses.some(({ topic }) => topic);
}

/** Words such as "where" and "use" add a step only to a name or a link: "Where does Tom work?" stops at his employer. */
function comesNext(question: Question, { start, steps }: Route, asking: readonly Word[]): boolean {
  const before = steps.at(-1)?.asking;
  if (!before || asking.length === 0) return asking.length > 0;
  const needed = asking.filter(({ need, markers }) => need !== "may" && !markers.includes("when"));
  if (needed.length === 0) return before.some(({ isLink, kin }) => isLink || kin);
  const order = outwards(question, start);
  const placeOf = (words: readonly Word[]): number => Math.min(...words.map((word) => order.indexOf(word)));
  return placeOf(needed) > placeOf(before);
}

export function predicatesOf(asked: readonly Pick<QueryStep, "verb">[]): Predicate[] {
  return PREDICATE_NAMES.filter((predicate) => asked.some(({ verb }) => verb === predicate));
}

export function pathOf({ start, steps }: Route): QueryPath {
  return {
    start: start.text,
    steps: steps.map(({ verb, inverse, topic, object }) => ({ verb, inverse, topic: topic || null, object })),
  };
}

import { PREDICATES } from "../../predicates/index.js";
import { groupBy, uniqueBy } from "../collections.js";
import { isInside } from "../english/phrases.js";
import type { QueryPath, QueryStep } from "../reader/questions/query.js";
import { follow, joined, type Reached, type Relation, startingAt, type Tie } from "../relations/index.js";
import { contains, keyOf } from "../timeline/index.js";
import type { Asked, Start, Stretch, Word } from "./asked.js";
import { type Account, accountOf, agreement, fitOf, isNeeded, merged, STRENGTH, wordsNaming } from "./fit.js";
import type { Neighbourhood } from "./neighbourhood.js";

const MOST_STEPS = 5;
/** The paths that are taken further at each step, and the entities that each of them goes on from. */
const BEAM = 6;
const FAN_OUT = 50;
const WEIGHTS = { needed: 1, incidental: 0.25, agreement: 0.6, sameStart: 0.2, sureStart: 0.1, step: -0.4 };
export const AGREES = 0.8;
const COLLEAGUE = /\b(colleagues?|co-?workers?|workmates?|works? with)\b/gi;

interface Step extends QueryStep {
  /** The words that it accounts for, and those of them that had to be. */
  readonly gained: readonly Word[];
  readonly anchors: readonly Word[];
  /** The word that it is taken to stand for, if no word calls for it. */
  readonly guess?: Word;
  readonly agreement: number;
}

/** A path through the graph, and how well it fits a question. */
export interface Route {
  readonly start: Start;
  readonly steps: readonly Step[];
  readonly account: Account;
  /** The steps that the model wrote and that no step here has matched. */
  readonly unmatched: readonly QueryStep[];
  /** Where the last step leads, at any time. */
  readonly ends: readonly Reached[];
  /** Those of `ends` that the question names. */
  readonly named: readonly Reached[];
  readonly score: number;
}

/**
 * The paths that fit a question, best first. The model's path is a proposal: it is preferred, and it vouches for
 * words that code cannot place, but a path that accounts for more of the question wins.
 */
export async function routesFor(
  asked: Asked,
  proposals: readonly QueryPath[],
  around: Neighbourhood,
): Promise<Route[]> {
  const found: Route[] = [];
  let beam = asked.starts.flatMap((start) => beginnings(asked, start, proposals));
  for (let depth = 0; depth < MOST_STEPS && beam.length > 0; depth++) {
    await around.load(beam.flatMap((route) => frontierOf(route, around).map(({ end }) => end)));
    const longer: Route[] = [];
    for (const route of beam) longer.push(...(await byKin(asked, route, around)), ...bySlot(asked, route, around));
    found.push(...longer);
    beam = longer
      .filter((route) => asked.words.some((word) => route.account.get(word) !== STRENGTH.exact))
      .filter((route) => frontierOf(route, around).length > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, BEAM);
  }
  const lastStated = ({ ends }: Route): number => Math.max(...ends.map((end) => lastTie(end).fact.statedAt));
  // Of equals, one that picks no topic is best, since the question gave none.
  const topics = ({ steps }: Route): number => steps.filter(({ topic }) => topic !== null).length;
  return found.sort((a, b) =>
    Math.abs(b.score - a.score) > 1e-6 ? b.score - a.score : topics(a) - topics(b) || lastStated(b) - lastStated(a),
  );
}

export function lastTie({ path }: Reached): Tie {
  const tie = path.at(-1);
  if (!tie) throw new TypeError("A route has at least one step.");
  return tie;
}

function beginnings(asked: Asked, start: Start, proposals: readonly QueryPath[]): Route[] {
  // In "my colleague Noor", the name says it all.
  const [label = ""] = /(?<=\b(my|our) )[a-z]+ $/.exec(asked.text.slice(0, Math.max(0, start.start))) ?? [];
  const isNamed = start.isSure && /^\p{Lu}./u.test(start.text);
  const stretch = { start: start.start - (isNamed ? label.length : 0), end: start.end };
  const account = accountOf(wordsIn(asked, stretch), STRENGTH.exact);
  const ends = start.entities.flatMap(startingAt);
  return (proposals.length > 0 ? proposals : [{ start: "", steps: [] }]).map((proposal) => {
    const bonus = Number(keyOf(proposal.start) === keyOf(start.text)) * WEIGHTS.sameStart;
    const score = worthOf(account) + bonus + Number(start.isSure) * WEIGHTS.sureStart;
    return { start, steps: [], account, unmatched: proposal.steps, ends, named: [], score };
  });
}

function frontierOf({ ends, named, steps }: Route, { view }: Neighbourhood): Reached[] {
  const holding = (named.length > 0 ? named : ends).filter(({ path }) => {
    const fact = path.at(-1)?.fact;
    if (!fact || PREDICATES[fact.predicate].brief) return true;
    return steps.at(-1)?.anchors.some(({ isFormer }) => isFormer) ? fact.to <= view.asOf : contains(fact, view.asOf);
  });
  return uniqueBy(holding, ({ end }) => end.key).slice(0, FAN_OUT);
}

async function byKin(asked: Asked, route: Route, around: Neighbourhood): Promise<Route[]> {
  const colleagues = Array.from(asked.text.matchAll(COLLEAGUE), ({ 0: text, index }) => ({
    ...{ start: index, end: index + text.length },
    step: { verb: "colleague", topic: null } as const,
    relation: { kind: "colleague" } as Relation,
  }));
  const relatives = asked.kin
    .filter(({ kin }) => kin !== "partner")
    .map((word) => ({
      ...word,
      step: { verb: "kin", topic: word.key } as const,
      relation: { kind: "kin", word } as const,
    }));

  const routes: Route[] = [];
  for (const { step, relation, ...stretch } of [...relatives, ...colleagues]) {
    const words = wordsIn(asked, stretch);
    if (words.some((word) => route.account.get(word) === STRENGTH.exact) || !isInOrder(asked, route, words)) continue;
    const ends = await follow(around.view, frontierOf(route, around), relation);
    const open = asked.words.filter((word) => isNeeded(word) && !route.account.has(word) && !words.includes(word));
    // An unnamed relative is stored as "Edda's sister", which the kin word does not name.
    const naming = ({ end }: Reached): Word[] => (end.key.includes("'s ") ? [] : wordsNaming({ to: end }, open));
    const account = accountOf([...words, ...ends.flatMap(naming)], STRENGTH.exact);
    const named = ends.filter((end) => naming(end).length > 0);
    if (ends.length > 0) routes.push(...extended(asked, route, { ...step, inverse: false }, { account, ends, named }));
  }
  return routes;
}

function bySlot(asked: Asked, route: Route, around: Neighbourhood): Route[] {
  const frontier = frontierOf(route, around);
  const byEnd = groupBy(frontier, ({ end }) => end.key);
  const across = (ties: readonly Tie[]): Reached[] =>
    ties.flatMap((tie) =>
      (byEnd.get(tie.from.key) ?? [])
        .filter(
          ({ path }) => !path.some(({ fact, isForward }) => fact.id === tie.fact.id && isForward !== tie.isForward),
        )
        .map((reached) => joined(reached, { end: tie.to, path: [tie] })),
    );
  return around.slotsOf(frontier.map(({ end }) => end)).flatMap((slot) => {
    const isProposed = route.unmatched.some((read) => agreement(read, slot) > 0);
    const fit = fitOf(slot, { asked, around, start: route.start, account: route.account }, isProposed);
    const ends = across(fit?.ties ?? []);
    return fit && ends.length > 0 ? extended(asked, route, slot, { ...fit, ends, named: across(fit.named) }) : [];
  });
}

/** The route with one more step, if the question's words or the model call for that step. */
function extended(
  asked: Asked,
  route: Route,
  { verb, inverse, topic }: Omit<QueryStep, "object">,
  { account, ends, named }: Pick<Route, "account" | "ends" | "named">,
): Route[] {
  const agreementWith = (read: QueryStep): number => agreement(read, { verb, inverse, topic });
  const [read] = route.unmatched.filter(agreementWith).sort((a, b) => agreementWith(b) - agreementWith(a));
  const agreed = read ? agreementWith(read) : 0;
  const gained = [...account]
    .filter(([word, strength]) => strength >= STRENGTH.clause && strength > (route.account.get(word) ?? 0))
    .map(([word]) => word);
  const anchors = gained.filter(isNeeded);
  const open = asked.words.filter((word) => isNeeded(word) && !route.account.has(word));
  const isCalledFor =
    anchors.length > 0 ||
    gained.some((word) => account.get(word) === STRENGTH.exact) ||
    (agreed >= AGREES && (route.steps.length === 0 || gained.length + open.length > 0));
  const guess = !isCalledFor && verb === "has_attribute" && !inverse ? guessFor(asked, route, open) : undefined;
  if (!(isCalledFor || guess) || !isInOrder(asked, route, anchors)) return [];

  const total = merged(route.account, account, accountOf(guess ? [guess] : [], STRENGTH.guess));
  const object = named[0]?.end.name ?? null;
  const step = { verb, inverse, topic, object, gained, anchors, guess, agreement: agreed };
  const score = route.score + worthOf(total) - worthOf(route.account) + agreed * WEIGHTS.agreement + WEIGHTS.step;
  const unmatched = route.unmatched.filter((other) => other !== read);
  return [{ start: route.start, steps: [...route.steps, step], account: total, unmatched, ends, named, score }];
}

/** A topic is the reader's own choice of words, so one link of a chain may be the next word that nothing explains. */
function guessFor(asked: Asked, route: Route, open: readonly Word[]): Word | undefined {
  if (route.steps.some(({ guess }) => guess)) return undefined;
  const distance = ({ start, need }: Word): number => Math.abs(start - route.start.start) - (need === "must" ? 20 : 0);
  return open
    .filter((word) => /^\p{Ll}/u.test(asked.text.slice(word.start)) && !asked.kin.some((kin) => isInside(word, kin)))
    .filter((word) => isInOrder(asked, route, [word]))
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** English builds a chain outwards from its name, on either side: "the boss of the wife of Joss's son's friend". */
function isInOrder({ text }: Asked, { start, steps }: Route, anchors: readonly Word[]): boolean {
  const earlier = steps.flatMap((step) => step.anchors);
  const isPossessed = (word: Word): boolean =>
    start.start >= 0 && /^(my|our|their|[^'’]+['’]s) (\S+['’]s )*$/i.test(text.slice(start.start, word.start));
  if (anchors.some(isPossessed) && earlier.length > 0 && !earlier.some(isPossessed)) return false;
  return [-1, 1].every((side) => {
    const distances = (words: readonly Word[]): number[] =>
      words.map((word) => side * (word.start - start.start)).filter((distance) => distance > 0);
    const own = distances(anchors);
    const isPast = (step: Step): boolean =>
      distances(step.anchors).length === 0 || Math.max(...own) >= Math.min(...distances(step.anchors));
    return own.length === 0 || start.start < 0 || steps.every(isPast);
  });
}

function wordsIn({ words }: Asked, stretch: Stretch): Word[] {
  return words.filter((word) => isInside(word, stretch));
}

function worthOf(account: Account): number {
  return [...account].reduce(
    (sum, [word, strength]) => sum + strength * WEIGHTS[isNeeded(word) ? "needed" : "incidental"],
    0,
  );
}

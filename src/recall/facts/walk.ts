import { PREDICATES } from "../../../predicates/index.js";
import { groupBy } from "../../collections.js";
import { stemsOf } from "../../english/words.js";
import type { ScopeTransaction, StoredFact } from "../../graph/index.js";
import { factsAround, factsThatFit } from "../../graph/search/index.js";
import { isAbout } from "../../timeline/index.js";
import { isCapitalised, type Links, type Mention } from "../linking.js";
import { searchTimesOf, type TimeFrame, visibleFacts } from "../time-frame.js";
import type { Cues } from "./cues.js";

export interface RankedFact {
  readonly fact: StoredFact;
  readonly score: number;
}

interface Step {
  readonly fact: StoredFact;
  readonly fit: number;
  /** Of the score of the entity that it starts from. */
  readonly share: number;
}

/** The entities that a step goes on from, and the facts that later steps take from each. They bound a hub's cost. */
const BEAM = 8;
const FAN_OUT = 12;
/** The facts that are looked at when a question names no entity. */
const BREADTH = 2000;
const FAINTEST = 0.01;

/** The share of an entity's score that passes along a fact. */
const PASSES = { fitting: 0.9, outward: 0.5, inward: 0.15 };
/** How much like facts dilute each other. At an entity that was asked about, they may be the list that is wanted. */
const DILUTION = { asked: 0.35, further: 1 };
const SHORTEST_ROOT = 5;
const ASIDES = 5;

/** The facts around the entities that a question links to, up to `wanted` of a predicate, scored by the best path to them. */
export async function walk(
  tx: ScopeTransaction,
  links: Links,
  cues: Cues,
  frame: TimeFrame,
  wanted: number,
): Promise<RankedFact[]> {
  const times = searchTimesOf(frame);
  const { predicates, stems, hops } = cues;
  const seeds = seedsOf(links);
  const reached = new Map(seeds);
  const left = new Set<string>();
  const found = new Map<string, RankedFact>();
  const keep = (fact: StoredFact, score: number): void => {
    if (score >= FAINTEST && score > (found.get(fact.id)?.score ?? 0)) found.set(fact.id, { fact, score });
  };

  for (let hop = 0; hop < hops; hop++) {
    const frontier = [...reached]
      .filter(([key, score]) => !left.has(key) && score >= FAINTEST)
      .sort(([, a], [, b]) => b - a)
      .slice(0, BEAM);
    if (frontier.length === 0) break;
    const keys = frontier.map(([key]) => key);
    const facts = visibleFacts(
      await factsAround(tx, times, { ...cues, keys, limit: hop === 0 ? wanted : FAN_OUT }),
      frame,
    );
    for (const [key, score] of frontier) {
      left.add(key);
      const steps = stepsFrom(key, facts, cues, seeds);
      const isAside =
        key === links.self.key && stems.length > 0 && !links.mentions.some(({ entity }) => entity.key === key);
      for (const { fact, share } of isAside ? withFewAsides(steps) : steps) {
        keep(fact, score * share);
        const other = fact.subject.key === key ? fact.object : fact.subject;
        if (fact.objectKind === "entity") reached.set(other.key, Math.max(reached.get(other.key) ?? 0, score * share));
      }
    }
  }

  if (![...seeds.values()].includes(1) && stems.length + predicates.length > 0) {
    const fitting = await factsThatFit(tx, times, { predicates, stems, breadth: BREADTH, limit: wanted });
    for (const fact of visibleFacts(fitting, frame))
      keep(fact, Math.min(1, fitOf(fact, cues, fact.subject.name, fact.object.name) / 3));
  }
  return [...found.values()];
}

/** One for the predicate, and one for each of the question's stems that is in the topic or in `names`. */
export function fitOf(
  { predicate, topic }: StoredFact,
  { predicates, slots, stems }: Cues,
  ...names: string[]
): number {
  const own = stemsOf([topic, ...names].join(" "));
  const shared = stems.filter((stem) => own.some((word) => shareRoot(word, stem))).length;
  const isNamed = topic !== null && slots.some((slot) => slot.topic === topic && slot.predicate === predicate);
  return Number(predicates.includes(predicate)) + Math.max(shared, Number(isNamed));
}

/** A name that only repeats its subject tells nothing, and a gender is kept for the kin words. */
export function isWorthTelling({ subject, topic, object }: StoredFact, question: string): boolean {
  if (topic === "gender") return /\b(gender|sex|(fe)?male|(wo)?man)\b/i.test(question);
  return !(topic?.endsWith("name") && subject.key === object.key);
}

/** Most prompts say "I" or "me" without asking for all that is known of the speaker. */
function withFewAsides(steps: readonly Step[]): Step[] {
  const asides = steps
    .filter(({ fit }) => fit === 0)
    .sort((a, b) => b.share - a.share || b.fact.statedAt - a.fact.statedAt);
  return [...steps.filter(({ fit }) => fit > 0), ...asides.slice(0, ASIDES)];
}

/** "manage" and "manager", or "owner" and "ownership". */
function shareRoot(a: string, b: string): boolean {
  return a === b || (Math.min(a.length, b.length) >= SHORTEST_ROOT && (a.startsWith(b) || b.startsWith(a)));
}

function seedsOf({ self, saysSelf, mentions, kin }: Links): Map<string, number> {
  const hasProperName = mentions.some((mention) => mention.by !== "start" && isCapitalised(mention));
  const weightOf = (mention: Mention): number => {
    if (mention.by === "start") return isCapitalised(mention) ? 0.4 : 0.1;
    if (isCapitalised(mention)) return 1;
    return hasProperName || mention.by === "first name" ? 0.3 : 1;
  };
  const isImplied = kin.length > 0 && !hasProperName;
  const seeds: [string, number][] = mentions.map((mention) => [mention.entity.key, weightOf(mention)]);
  if (saysSelf || isImplied) seeds.push([self.key, hasProperName ? 0.5 : 1]);
  return new Map(seeds.sort(([, a], [, b]) => a - b));
}

/** Facts of one kind share what passes along them, so that a hub's many do not bury a chain's few. */
function stepsFrom(key: string, facts: readonly StoredFact[], cues: Cues, seeds: ReadonlyMap<string, number>): Step[] {
  const own = facts.filter(({ subject, object, objectKind }) =>
    [subject.key, objectKind === "entity" ? object.key : null].includes(key),
  );
  const steps = own.map((fact) => {
    const other = fact.subject.key === key ? fact.object : fact.subject;
    return { fact, fit: fitOf(fact, cues, other.name) + Number(seeds.get(other.key) === 1 && seeds.has(key)) };
  });
  const dilution = seeds.get(key) === 1 ? DILUTION.asked : DILUTION.further;
  const kinds = groupBy(steps, ({ fact, fit }) => `${isAbout(fact, key)}|${fact.predicate}|${fact.topic}|${fit}`);
  return [...kinds.values()].flatMap((kind) =>
    kind.map(({ fact, fit }) => {
      const isOutward = isAbout(fact, key) || PREDICATES[fact.predicate].timeless === true;
      const plain = isOutward ? PASSES.outward : PASSES.inward;
      const share = fit === 0 ? plain : PASSES.fitting * (isOutward ? 1 : 0.7) * (1 + (Math.min(fit, 3) - 1) / 20);
      return { fact, fit, share: share / kind.length ** dilution };
    }),
  );
}

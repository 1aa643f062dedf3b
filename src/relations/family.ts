import { match } from "ts-pattern";
import type { Gender, Kin, Predicate } from "../../predicates/index.js";
import { uniqueBy } from "../collections.js";
import { isUnnamedRelative, KIN_TOPICS, type KinWord, kinWordOf, wordFor } from "../english/kin-words.js";
import type { StoredFact } from "../graph/index.js";
import type { Term } from "../timeline/index.js";
import { Parentage } from "./half-siblings.js";
import { withoutRuledOut } from "./kin-checks.js";
import {
  extend,
  INVERSES,
  kinOf,
  type Lineage,
  type Link,
  mayBecome,
  pathsOf,
  plain,
  type Step,
  stepsTowards,
} from "./kin-rules.js";
import { MAX_REACH, type Reached, type Tie, Ties, type View } from "./ties.js";

/** The most facts in the path to a relative. */
const MAX_HOPS = 12;
/** No kin word is more than three steps away, and a rule takes back at most one. */
const MAX_STEPS = 4;

interface Walker extends Reached, Lineage {}
interface Relative extends Reached {
  readonly kin: Kin;
  readonly gender: Gender | undefined;
}

/** Those who are someone's sister, say. One who has to be assumed is given only if none is certain. */
export async function relativesOf(view: View, person: Term, word: KinWord): Promise<Reached[]> {
  const fitting = (relatives: Relative[]): Reached[] =>
    relatives
      .filter(({ kin, gender }) => kin === word.kin && (!word.gender || (gender ?? word.gender) === word.gender))
      .map(({ end, path, assumes, gender }) => ({
        end,
        path,
        // A person has one partner, so "my wife" needs no gender to pick her out.
        assumes:
          assumes ?? (word.gender && !gender && word.kin !== "partner" ? `${end.name} is ${word.gender}` : undefined),
      }));
  const isCertain = ({ assumes }: Reached): boolean => !assumes;

  const isOpen = (walker: Walker): boolean => !walker.assumes && mayBecome(walker.links, word.kin);
  const certain = fitting(await walk(view, person, stepsTowards(word.kin), isOpen)).filter(isCertain);
  // Beside several sisters that have names, "my sister" is one of them and not another.
  const named = uniqueBy(
    certain.filter(({ end }) => !isUnnamedRelative(end)),
    ({ end }) => end.key,
  );
  if (certain.length > 0) return named.length > 1 ? named : uniqueBy(certain, ({ end }) => end.key);

  const longest = Math.max(...pathsOf(word.kin).map((path) => path.length));
  const all = fitting(await walk(view, person, ALL_STEPS, ({ links }) => links.length <= longest + 1));
  return uniqueBy(all.some(isCertain) ? all.filter(isCertain) : all, ({ end }) => end.key);
}

/** What `other` is to `person`, as kin words. */
export async function kinBetween(view: View, person: Term, other: Term): Promise<(Reached & { name: string })[]> {
  const relatives = await walk(view, person, ALL_STEPS, ({ end }) => end.key !== other.key);
  return uniqueBy(
    relatives.filter(({ end }) => end.key === other.key),
    ({ kin }) => kin,
  ).map(({ kin, gender = null, ...reached }) => ({ ...reached, name: wordFor({ kin, gender }) }));
}

const ALL_STEPS = new Set(Object.keys(INVERSES) as Step[]);

/** Breadth first, so that each relative comes with a shortest path. */
async function walk(
  view: View,
  person: Term,
  steps: ReadonlySet<Step>,
  isOpen: (walker: Walker) => boolean,
): Promise<Relative[]> {
  const ties = new Ties(view, {
    outgoing: predicatesOf(steps, "child"),
    // Parents also tell full siblings from half ones.
    incoming: predicatesOf(steps.has("sibling") ? new Set([...steps, "parent"]) : steps, "parent"),
    topics: KIN_TOPICS,
    withGenders: true,
  });
  const parentage = new Parentage(ties);
  const seen = new Map<string, Walker>();
  const isNew = (walker: Walker): boolean => !seen.has(stateOf(walker));
  let frontier: Walker[] = [{ end: person, path: [], links: [], inferred: [] }];
  for (let hop = 0; hop < MAX_HOPS && frontier.length > 0 && seen.size < MAX_REACH; hop++) {
    await ties.load(frontier.map(({ end }) => end));
    await parentage.load(frontier.flatMap(({ end }) => ties.of(end)).filter(isSiblingTie));
    const next = new Map<string, Walker>();
    for (const walker of frontier) {
      if (next.size >= MAX_REACH) break;
      for (const onward of ties.of(walker.end).flatMap((tie) => cross(walker, tie, parentage)))
        if (isNew(onward) && !next.has(stateOf(onward))) next.set(stateOf(onward), onward);
    }
    const useful = [...next.values()].filter((walker) => kinOf(walker.links) || isOpen(walker));
    await parentage.load(useful.flatMap(inferredSiblings));
    const plausible = useful.filter((walker) => !inferredSiblings(walker).some((link) => parentage.areStrangers(link)));
    const standing = (await withoutRuledOut(view, plausible)).filter(isNew);
    for (const walker of standing) seen.set(stateOf(walker), walker);
    frontier = standing.filter(isOpen);
  }

  const relatives = [...seen.values()].flatMap(({ end, path, links, assumes }) => {
    const kin = kinOf(links);
    return kin ? [{ end, path, assumes, kin, gender: ties.genderOf(end) ?? statedGender(path.at(-1)) }] : [];
  });
  const certain = new Set(relatives.filter(({ assumes }) => !assumes).map(({ end }) => end.key));
  return relatives.filter(({ end, assumes }) => !assumes || !certain.has(end.key));
}

function predicatesOf(steps: ReadonlySet<Step>, parentage: Step): Predicate[] {
  const stored: [Step, Predicate][] = [
    [parentage, "parent_of"],
    ["sibling", "sibling_of"],
    ["partner", "partner_of"],
  ];
  return [...stored.filter(([step]) => steps.has(step)).map(([, predicate]) => predicate), "has_attribute"];
}

function stateOf({ end, links, assumes }: Walker): string {
  return `${links.map(({ step }) => step)} ${Boolean(assumes)} ${end.key}`;
}

function inferredSiblings({ inferred }: Lineage): Link[] {
  return inferred.filter(({ step }) => plain(step) === "sibling");
}

function isSiblingTie({ fact }: Tie): boolean {
  return kinStatedBy(fact) === "sibling";
}

function cross(walker: Walker, tie: Tie, parentage: Parentage): Walker[] {
  if (walker.path.some(({ from }) => from.key === tie.to.key)) return [];
  const path = [...walker.path, tie];
  const twoWay = path.length > 1 && path.some((crossed) => waysAcross(crossed).length > 1);
  const assumes = walker.assumes ?? (twoWay ? "one of the two ways to be a sibling-in-law" : undefined);
  const isHalf = isSiblingTie(tie) && parentage.mayBeHalf(tie);
  const ways: Link[][] = isHalf ? [[{ step: "half", from: tie.from, to: tie.to }]] : waysAcross(tie);
  return ways
    .flatMap((way) => way.reduce<Lineage[]>(extendAll, [{ links: walker.links, inferred: [], assumes }]))
    .filter(({ links }) => links.length > 0 && links.length <= MAX_STEPS)
    .map((lineage) => ({ ...lineage, end: tie.to, path }));
}

function extendAll(lineages: Lineage[], link: Link): Lineage[] {
  return lineages.flatMap((lineage) => extend(lineage, link));
}

export function isKinTie(fact: StoredFact): boolean {
  return kinStatedBy(fact) !== undefined;
}

/** What a fact's object is to its subject. A value has to look like a name, since "children: 3" names no child. */
function kinStatedBy({ predicate, topic, object, objectKind }: StoredFact): Kin | undefined {
  const isName = objectKind === "entity" || /^[\p{Lu}\p{Lo}]/u.test(object.name);
  return match(predicate)
    .returnType<Kin | undefined>()
    .with("parent_of", () => "child")
    .with("sibling_of", () => "sibling")
    .with("partner_of", () => "partner")
    .with("has_attribute", () => (isName ? kinWordOf(topic ?? "")?.kin : undefined))
    .otherwise(() => undefined);
}

function waysAcross({ fact, from, to, isForward }: Tie): Link[][] {
  const kin = kinStatedBy(fact);
  const paths = kin ? pathsOf(kin) : [];
  return paths
    .filter((path) => path.length === paths[0]?.length)
    .map((path) => (isForward ? path : path.map((step) => INVERSES[step]).reverse()))
    .map((path) =>
      path.map((step, index) => ({ step, from: index === 0 ? from : null, to: index === path.length - 1 ? to : null })),
    );
}

function statedGender(tie: Tie | undefined): Gender | undefined {
  return (tie?.isForward && kinWordOf(tie.fact.topic ?? "")?.gender) || undefined;
}

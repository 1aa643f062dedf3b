import { KIN, type Kin, type KinSpec, type KinStep } from "../../predicates/index.js";
import type { Term } from "../timeline/index.js";

/** `half` is a sibling with whom one parent is known to be shared, and perhaps no more. */
export type Step = KinStep | "half";

/** One step between two people. "My aunt" is two links, and the parent between them has no name. */
export interface Link {
  readonly step: Step;
  readonly from: Term | null;
  readonly to: Term | null;
}

/** Two steps that come to one, or with no `gives` to none. */
export interface Rule {
  readonly first: Step;
  readonly second: Step;
  readonly gives?: Step;
  /** What it comes to where the facts rule `gives` out. */
  readonly otherwise?: Step;
  readonly assumes?: string;
}

const SAME_PARENTS = "children who share one parent share both";
const NO_STEPFAMILY = "a parent's partner is the other parent";
const COUPLE = "a child's parents are a couple";
const SIDE = "one side of the family, where the notes do not say which";

export const RULES: readonly Rule[] = [
  { first: "parent", second: "child", gives: "half" },
  { first: "sibling", second: "sibling", gives: "sibling" },
  { first: "sibling", second: "half", gives: "half" },
  { first: "half", second: "sibling", gives: "half" },
  { first: "sibling", second: "parent", gives: "parent" },
  { first: "child", second: "sibling", gives: "child" },
  { first: "stepparent", second: "child", gives: "stepsibling" },
  { first: "parent", second: "stepchild", gives: "stepsibling" },
  { first: "half", second: "half", gives: "half", assumes: SAME_PARENTS },
  { first: "half", second: "parent", gives: "parent", assumes: SAME_PARENTS },
  { first: "child", second: "half", gives: "child", assumes: SAME_PARENTS },
  { first: "parent", second: "partner", gives: "parent", otherwise: "stepparent", assumes: NO_STEPFAMILY },
  { first: "partner", second: "child", gives: "child", otherwise: "stepchild", assumes: NO_STEPFAMILY },
  { first: "child", second: "parent", gives: "partner", assumes: COUPLE },
];

export const INVERSES: Readonly<Record<Step, Step>> = {
  parent: "child",
  child: "parent",
  sibling: "sibling",
  half: "half",
  partner: "partner",
  stepparent: "stepchild",
  stepchild: "stepparent",
  stepsibling: "stepsibling",
  godparent: "godchild",
  godchild: "godparent",
};

/** A way from one person to another, in as few steps as the rules allow. */
export interface Lineage {
  readonly links: readonly Link[];
  /** The links that a rule has just made, which the facts may yet rule out. */
  readonly inferred: readonly (Link & Pick<Rule, "otherwise">)[];
  readonly assumes?: string;
}

/** What a lineage comes to with one more link: several things, likeliest first, if it could go either way. */
export function extend(lineage: Lineage, link: Link): Lineage[] {
  const last = lineage.links.at(-1);
  const rules = last ? rulesFor(last, link) : [];
  if (!last || rules.length === 0) return [{ ...lineage, links: [...lineage.links, link] }];
  return rules.flatMap(({ gives, otherwise, assumes }) => {
    const shorter = { ...lineage, links: lineage.links.slice(0, -1), assumes: lineage.assumes ?? assumes };
    if (gives) {
      const made = { step: gives, from: last.from, to: link.to };
      return extend({ ...shorter, inferred: [...lineage.inferred, { ...made, otherwise }] }, made);
    }
    const previous = shorter.links.at(-1);
    if (!previous || !link.to) return [shorter];
    const named = { ...previous, to: link.to };
    return [{ ...shorter, links: shorter.links.with(-1, named), inferred: [...lineage.inferred, named] }];
  });
}

/** A step there and back through someone unnamed may end where it began: a grandmother's son may be the father. */
function rulesFor(last: Link, next: Link): Rule[] {
  const rules = RULES.filter(({ first, second }) => first === last.step && second === next.step);
  if (INVERSES[plain(last.step)] !== plain(next.step) || (last.from && next.to)) return rules;
  const back: Rule = { first: last.step, second: next.step };
  if (last.step === "partner") return [back];
  return (last.step === "child" ? [back, ...rules] : [...rules, back]).map((rule) => ({ ...rule, assumes: SIDE }));
}

export function plain(step: Step): KinStep {
  return step === "half" ? "sibling" : step;
}

export function pathsOf(kin: Kin): KinSpec["paths"] {
  return KIN[kin].paths;
}

const KIN_BY_PATH = new Map(
  (Object.keys(KIN) as Kin[]).flatMap((kin) => pathsOf(kin).map((path) => [path.join(), kin] as const)),
);

export function kinOf(links: readonly Link[]): Kin | undefined {
  return KIN_BY_PATH.get(links.map(({ step }) => plain(step)).join());
}

/** Whether more steps could make this lineage that kin, with nothing assumed. */
export function mayBecome(links: readonly Link[], kin: Kin): boolean {
  const last = links.at(-1)?.step;
  return pathsOf(kin).some((path) => {
    const goal = path[links.length - 1];
    if (!last) return true;
    if (!links.slice(0, -1).every(({ step }, index) => plain(step) === path[index])) return false;
    return (
      (plain(last) === goal && links.length < path.length) ||
      RULES.some(({ first, gives, assumes }) => !assumes && first === last && gives && plain(gives) === goal)
    );
  });
}

/** The steps of which that kin can be made, with nothing assumed. */
export function stepsTowards(kin: Kin): Set<Step> {
  const steps = new Set<Step>(pathsOf(kin).flat());
  const rules = RULES.filter(({ gives, assumes }) => !assumes && gives && steps.has(plain(gives)));
  return new Set([...steps, ...rules.flatMap(({ first, second }) => [first, second])]);
}

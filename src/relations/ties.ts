import type { Gender } from "../../predicates/index.js";
import { compareText, unique } from "../collections.js";
import type { ScopeTransaction, StoredFact } from "../graph/index.js";
import { type HopFilter, twoHops } from "../graph/two-hops.js";
import { contains, type Instant, type Term } from "../timeline/index.js";

/** The most facts that one hop follows, and so the most results that a walk gives. */
export const MAX_REACH = 10_000;

/** The memory as seen at one valid time and one record time. */
export interface View {
  readonly tx: ScopeTransaction;
  readonly asOf: Instant;
  readonly knownAt?: Instant;
}

/** A fact, crossed from one of its ends to the other. */
export interface Tie {
  readonly fact: StoredFact;
  readonly from: Term;
  readonly to: Term;
  /** Whether it is crossed from subject to object. */
  readonly isForward: boolean;
}

/** Where a walk has got to, and how. */
export interface Reached {
  readonly end: Term;
  readonly path: readonly Tie[];
  /** What has to be so for this to be right, if the facts alone do not settle it. */
  readonly assumes?: string;
}

export function isInConflict({ path }: Reached, at: Instant): boolean {
  return path.some(({ fact }) => fact.conflicts.some((period) => contains(period, at)));
}

/** A value that spells a name stands for that entity, so that a chain can go on from it. */
export function crossings({ tx, knownAt }: View, facts: readonly StoredFact[]): Tie[] {
  const naming = tx.naming(knownAt);
  return facts.flatMap((fact) => {
    const object = naming.entity(fact.object);
    return [
      { fact, from: fact.subject, to: object, isForward: true },
      { fact, from: object, to: fact.subject, isForward: false },
    ];
  });
}

const GENDERS = new Map<string, Gender>([
  ...["female", "woman", "girl", "f"].map((word) => [word, "female"] as const),
  ...["male", "man", "boy", "m"].map((word) => [word, "male"] as const),
]);

/** Some kinds of tie, fetched as a walk needs them. Each fetch looks one hop ahead, to halve the round trips. */
export class Ties {
  readonly #ties = new Map<string, Map<string, Tie>>();
  readonly #loaded = new Set<string>();
  readonly #genders = new Map<string, Gender | undefined>();

  constructor(
    private readonly view: View,
    private readonly wanted: Pick<HopFilter, "outgoing" | "incoming" | "topics" | "withGenders">,
  ) {}

  async load(entities: readonly Term[]): Promise<void> {
    const keys = unique(entities.map(({ key }) => key)).filter((key) => !this.#loaded.has(key));
    if (keys.length === 0) return;
    const { tx, asOf, knownAt } = this.view;
    const { facts, isWhole, genders } = await twoHops(tx, keys, { ...this.wanted, asOf, knownAt, limit: MAX_REACH });
    for (const [key, gender] of genders) this.#genders.set(key, GENDERS.get(gender));
    for (const tie of crossings(this.view, facts)) {
      if (!this.wanted[tie.isForward ? "outgoing" : "incoming"].includes(tie.fact.predicate)) continue;
      this.#ties.set(tie.from.key, (this.#ties.get(tie.from.key) ?? new Map()).set(tie.fact.id, tie));
    }
    const neighbours = keys.flatMap((key) => this.of({ key }));
    for (const key of keys) this.#loaded.add(key);
    for (const { fact, isForward } of isWhole ? neighbours : [])
      this.#loaded.add((isForward ? fact.object : fact.subject).key);
  }

  of({ key }: Pick<Term, "key">): Tie[] {
    return [...(this.#ties.get(key)?.values() ?? [])].sort((a, b) => compareText(a.to.key, b.to.key));
  }

  genderOf({ key }: Term): Gender | undefined {
    return this.#genders.get(key);
  }
}

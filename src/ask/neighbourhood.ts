import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { groupBy, unique, uniqueBy } from "../collections.js";
import { type BeliefFilter, findFacts, type LoggedClaim, type StoredFact } from "../graph/index.js";
import { sourceClaims } from "../graph/source-claims.js";
import { crossings, isKinTie, type Tie, type View } from "../relations/index.js";
import type { Term } from "../timeline/index.js";

/** The most facts that are read in each direction at each step. */
const MOST_FACTS = 2000;

/** The ties of one kind that lead from some entities, past and planned ones too. */
export interface Slot {
  readonly verb: Predicate;
  readonly inverse: boolean;
  readonly topic: string | null;
  readonly ties: readonly Tie[];
}

/** The facts around entities and the claims behind them, fetched as a search reaches them. */
export class Neighbourhood {
  /** Whether some entity had more facts than were read. */
  isCut = false;
  readonly #ties = new Map<string, Tie[]>();
  readonly #claims = new Map<string, LoggedClaim>();

  constructor(readonly view: View) {}

  async load(entities: readonly Term[]): Promise<void> {
    const keys = unique(entities.map(({ key }) => key)).filter((key) => !this.#ties.has(key));
    if (keys.length === 0) return;
    const facts = uniqueBy(
      [...(await this.#find({ keys })), ...(await this.#find({ keys, valueKeys: keys, direction: "in" }))],
      ({ id }) => id,
    );
    const byStart = groupBy(crossings(this.view, facts), ({ from }) => from.key);
    for (const key of keys) this.#ties.set(key, byStart.get(key) ?? []);
    for (const [id, claim] of await sourceClaims(this.view.tx, facts)) this.#claims.set(id, claim);
  }

  /** Ties of blood are left out, since kin words are followed by their own rules. */
  slotsOf(entities: readonly Term[]): Slot[] {
    const ties = entities
      .flatMap(({ key }) => this.#ties.get(key) ?? [])
      .filter(({ fact }) => fact.predicate === "partner_of" || !isKinTie(fact));
    const isInverse = ({ fact, isForward }: Tie): boolean => !isForward && !PREDICATES[fact.predicate].symmetric;
    return [...groupBy(ties, (tie) => `${tie.fact.predicate} ${isInverse(tie)}`).values()].flatMap((all) => {
      const kind = { verb: all[0].fact.predicate, inverse: isInverse(all[0]) };
      const topics = [...groupBy(all, ({ fact }) => fact.topic)].map(([topic, ties]) => ({ ...kind, topic, ties }));
      if (topics.length === 1 || kind.verb === "has_attribute") return topics;
      return [{ ...kind, topic: null, ties: all }, ...topics.filter(({ topic }) => topic !== null)];
    });
  }

  hasFacts(entities: readonly Term[]): boolean {
    return entities.some(({ key }) => this.#ties.get(key)?.length);
  }

  claimOf({ claimId }: StoredFact): LoggedClaim | undefined {
    return this.#claims.get(claimId);
  }

  /** Facts come oldest first, so a long past must not crowd out what holds. */
  async #find(filter: BeliefFilter): Promise<StoredFact[]> {
    const { tx, asOf, knownAt } = this.view;
    const all = await findFacts(tx, { ...filter, knownAt, limit: MOST_FACTS });
    if (all.length < MOST_FACTS) return all;
    this.isCut = true;
    return [...all, ...(await findFacts(tx, { ...filter, knownAt, asOf, limit: MOST_FACTS }))];
  }
}

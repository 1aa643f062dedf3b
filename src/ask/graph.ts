import type { Predicate } from "../../predicates/index.js";
import { groupBy, unique } from "../collections.js";
import { factsAround, type Wanted } from "../graph/facts-around.js";
import { findFacts, type LoggedClaim, type StoredFact } from "../graph/index.js";
import { sourceClaims } from "../graph/source-claims.js";
import {
  crossings,
  follow,
  type NamedTie,
  type Reached,
  type Relation,
  type Tie,
  tiesBetween,
  type View,
} from "../relations/index.js";
import type { Instant, Term } from "../timeline/index.js";

/** The facts that a query can reach, past and planned ones too. */
export interface Graph {
  /** Whether there were more of the wanted facts than were read. */
  readonly isCut: boolean;
  tiesOf(entities: readonly Term[]): Promise<Tie[]>;
  tiesOfAnyone(predicates: readonly Predicate[]): Promise<Tie[]>;
  follow(from: readonly Reached[], relation: Relation, at: Instant): Promise<Reached[]>;
  between(entity: Term, other: Term): Promise<NamedTie[]>;
  /** The source of a fact that has been reached. */
  claimOf(fact: StoredFact): LoggedClaim | undefined;
}

/** The most facts that are read at one step: of those that the question's words point to, and of the others. */
const LIMITS = { wanted: 2000, others: 100 };

/** Reads the facts as a query reaches them, each once. */
export class StoredGraph implements Graph {
  isCut = false;
  readonly #ties = new Map<string, Tie[]>();
  readonly #claims = new Map<string, LoggedClaim>();

  constructor(
    private readonly view: View,
    private readonly wanted: Wanted,
  ) {}

  async tiesOf(entities: readonly Term[]): Promise<Tie[]> {
    const keys = unique(entities.map(({ key }) => key));
    const missing = keys.filter((key) => !this.#ties.has(key));
    if (missing.length > 0) {
      const { tx, knownAt } = this.view;
      const facts = await factsAround(tx, missing, { ...this.wanted, knownAt }, LIMITS);
      const byStart = groupBy(await this.#crossed(facts), ({ from }) => from.key);
      for (const key of missing) this.#ties.set(key, byStart.get(key) ?? []);
    }
    return keys.flatMap((key) => this.#ties.get(key) ?? []);
  }

  async tiesOfAnyone(predicates: readonly Predicate[]): Promise<Tie[]> {
    if (predicates.length === 0) return [];
    const { tx, knownAt } = this.view;
    const ties = await this.#crossed(await findFacts(tx, { predicates, knownAt, limit: LIMITS.wanted }));
    return ties.filter(({ isForward }) => isForward);
  }

  async follow(from: readonly Reached[], relation: Relation, at: Instant): Promise<Reached[]> {
    return this.#sourced(await follow({ ...this.view, asOf: at }, from, relation));
  }

  async between(entity: Term, other: Term): Promise<NamedTie[]> {
    return this.#sourced(await tiesBetween(this.view, entity, other));
  }

  claimOf({ claimId }: StoredFact): LoggedClaim | undefined {
    return this.#claims.get(claimId);
  }

  async #crossed(facts: readonly StoredFact[]): Promise<Tie[]> {
    this.isCut ||= facts.length >= LIMITS.wanted;
    await this.#loadClaims(facts);
    return crossings(this.view, facts);
  }

  async #sourced<Result extends Reached>(results: Result[]): Promise<Result[]> {
    await this.#loadClaims(results.flatMap(({ path }) => path.map(({ fact }) => fact)));
    return results;
  }

  async #loadClaims(facts: readonly StoredFact[]): Promise<void> {
    const missing = facts.filter(({ claimId }) => !this.#claims.has(claimId));
    for (const [id, claim] of await sourceClaims(this.view.tx, missing)) this.#claims.set(id, claim);
  }
}

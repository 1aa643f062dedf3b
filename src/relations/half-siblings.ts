import type { Term } from "../timeline/index.js";
import type { Link } from "./kin-rules.js";
import type { Ties } from "./ties.js";

/** Two people who are said or thought to be siblings. */
type Pair = Pick<Link, "from" | "to">;

/** What the known parents say about siblings. cypher/browser/siblings.cypher has the same rules. */
export class Parentage {
  /** `ties` must hold the `parent_of` facts that lead to each person. */
  constructor(private readonly ties: Ties) {}

  /** Call it for the pairs that will be judged. The walk has nearly always fetched their parents already. */
  async load(pairs: readonly Pair[]): Promise<void> {
    await this.ties.load(pairs.flatMap(({ from, to }) => (from && to ? [from] : [])));
    await this.ties.load(pairs.flatMap(({ from, to }) => (to && this.#parentsOf(from).length > 0 ? [to] : [])));
  }

  /** People call a half-sister a sister. So where their known parents differ, she may share only one. */
  mayBeHalf(pair: Pair): boolean {
    const { own, theirs, shared } = this.#compare(pair);
    return own * theirs > 1 && shared < Math.max(own, theirs);
  }

  /** They have more than two parents between them, and none that both are known to have. */
  areStrangers(pair: Pair): boolean {
    const { own, theirs, shared } = this.#compare(pair);
    return own * theirs > 1 && shared === 0;
  }

  #compare({ from, to }: Pair): { own: number; theirs: number; shared: number } {
    const [own, theirs] = [this.#parentsOf(from), this.#parentsOf(to)];
    return { own: own.length, theirs: theirs.length, shared: own.filter((key) => theirs.includes(key)).length };
  }

  #parentsOf(person: Term | null): string[] {
    const ties = person ? this.ties.of(person) : [];
    return ties.filter(({ fact, isForward }) => fact.predicate === "parent_of" && !isForward).map(({ to }) => to.key);
  }
}

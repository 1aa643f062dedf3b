import {
  beginningOf,
  type Claim,
  NEIGHBOURS,
  type Neighbourhood,
  simpleRankOf,
  spanOf,
  takesTurns,
} from "../timeline/index.js";

/** A family's claims in order of time, for as long as all of them take turns. It finds a new one's neighbourhood. */
export class Turns {
  readonly #slots = new Map<string, Map<number, Claim[]>>();
  #isSimple = true;

  constructor(claims: readonly Claim[]) {
    for (const claim of claims.toSorted((a, b) => beginningOf(a) - beginningOf(b))) this.add(claim);
  }

  add(claim: Claim): void {
    this.#isSimple &&= takesTurns(claim);
    if (!this.#isSimple) return;
    const peers = this.#peersOf(claim);
    peers.splice(positionOf(claim, peers), 0, claim);
  }

  around(claim: Claim): Neighbourhood | undefined {
    if (!this.#isSimple || !takesTurns(claim)) return undefined;
    const peers = this.#peersOf(claim);
    const position = positionOf(claim, peers);
    return {
      earlier: peers.slice(Math.max(0, position - NEIGHBOURS), position).reverse(),
      later: peers.slice(position, position + NEIGHBOURS),
      others: [...this.#ranksOf(claim).values()].flatMap((rank) => (rank === peers ? [] : rank.slice(0, NEIGHBOURS))),
    };
  }

  #ranksOf(claim: Claim): Map<number, Claim[]> {
    const slot = JSON.stringify([claim.subject.key, spanOf(claim).topic]);
    const ranks = this.#slots.get(slot) ?? new Map<number, Claim[]>();
    this.#slots.set(slot, ranks);
    return ranks;
  }

  #peersOf(claim: Claim): Claim[] {
    const ranks = this.#ranksOf(claim);
    const peers = ranks.get(simpleRankOf(claim)) ?? [];
    ranks.set(simpleRankOf(claim), peers);
    return peers;
  }
}

/** Of the first of `sorted` that begins later. */
function positionOf(claim: Claim, sorted: readonly Claim[]): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (beginningOf(sorted[middle] ?? claim) <= beginningOf(claim)) low = middle + 1;
    else high = middle;
  }
  return low;
}

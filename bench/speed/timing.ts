/** Something to time. It throws if its result is wrong, so that a fast failure is never taken for speed. */
export type Operation = () => Promise<unknown>;

export interface Timing {
  readonly p50: number;
  readonly p95: number;
}

/**
 * Times each operation once a round, in a new order every round, so that whatever else the machine does falls on all
 * of them alike. The rounds of the warm-up are not timed. In milliseconds.
 */
export async function interleave<Name extends string>(
  operations: Record<Name, Operation>,
  rounds: number,
  warmUp = rounds,
): Promise<Record<Name, Timing>> {
  const entries = Object.entries<Operation>(operations).map(([name, run]) => ({ name, run, times: [] as number[] }));
  for (let round = -warmUp; round < rounds; round++) {
    for (const { run, times } of shuffled(entries)) {
      const start = performance.now();
      await run();
      if (round >= 0) times.push(performance.now() - start);
    }
  }
  const timings = entries.map(({ name, times }) => [name, { p50: quantile(times, 0.5), p95: quantile(times, 0.95) }]);
  return Object.fromEntries(timings);
}

let seed = 1;

/** A whole number under `bound`, from a fixed sequence. */
export function below(bound: number): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed % bound;
}

function shuffled<Item>(items: readonly Item[]): Item[] {
  const left = [...items];
  return items.flatMap(() => left.splice(below(left.length), 1));
}

function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * values.length)] ?? Number.NaN;
}

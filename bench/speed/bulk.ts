import type { Floors } from "./floors.js";
import { FACTS_PER_PERSON, factsOf, type Population } from "./population.js";
import { interleave, type Timing } from "./timing.js";

export const BULK_CLAIMS = 1000;
const ROUNDS = 9;

let newcomers = 100_000_000;

/** One `assert` of a thousand claims about new people, beside a bare `CREATE` of as many nodes and edges as it makes. */
export async function timeBulk(population: Population, floors: Floors): Promise<Record<"bulk" | "bare", Timing>> {
  const { memory } = population.anyone();
  const bulk = (): Promise<unknown> =>
    memory.assert(Array.from({ length: BULK_CLAIMS / FACTS_PER_PERSON }, () => factsOf(newcomers++)).flat());
  // The first calls also make the hubs.
  for (let call = 0; call < 2; call++) await bulk();
  const before = await floors.counts();
  await bulk();
  const after = await floors.counts();
  const made = { nodes: after.nodes - before.nodes, edges: after.edges - before.edges };
  return interleave({ bulk, bare: () => floors.bulk(made) }, ROUNDS, 3);
}

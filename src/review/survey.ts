import { pagesOf } from "../derive/parts.js";
import { countLog, entitiesByKey, findBeliefs, type StoredBelief, type StoredFact } from "../graph/index.js";
import { subjectKeys } from "../graph/versions.js";
import type { ScopeContext } from "../scope/context.js";
import { isFact, type OutrankedBelief } from "../timeline/index.js";
import type { Survey } from "./concerns.js";

const BELIEFS_PER_READ = 2000;

/** Reads what a scope believes, a page at a time. With `every`, of only one subject in so many. */
export async function survey(context: ScopeContext, signal?: AbortSignal, every = 1): Promise<Survey<StoredFact>> {
  const { keys, ...rest } = await context.read(
    async (tx) => ({
      now: tx.now,
      aliases: tx.aliases,
      slots: tx.slots,
      failures: (await countLog(tx)).failures,
      keys: await subjectKeys(tx),
    }),
    signal,
  );
  const beliefs: StoredBelief[] = [];
  const entities: Survey<StoredFact>["entities"][] = [];
  for (const page of pagesOf(keys.filter((_, index) => index % every === 0))) {
    const own = new Set(page);
    entities.push(await context.read((tx) => entitiesByKey(tx, page), signal));
    for await (const belief of beliefsOf(context, page, signal)) if (own.has(belief.subject.key)) beliefs.push(belief);
  }
  return {
    ...rest,
    facts: beliefs.filter((belief): belief is StoredFact => isFact(belief)),
    challengers: beliefs.filter((belief): belief is StoredBelief & OutrankedBelief => !isFact(belief)),
    entities: entities.flat(),
  };
}

async function* beliefsOf(context: ScopeContext, keys: string[], signal?: AbortSignal): AsyncGenerator<StoredBelief> {
  let after: StoredBelief | undefined;
  do {
    const filter = { keys, after, limit: BELIEFS_PER_READ };
    const found = await context.read((tx) => findBeliefs(tx, ["fact", "challenger"], filter), signal);
    yield* found;
    after = found[BELIEFS_PER_READ - 1];
  } while (after);
}

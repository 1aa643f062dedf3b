import { pagesOf } from "../derive/compare.js";
import { countLog, entitiesByKey, findBeliefs, type StoredBelief, type StoredFact } from "../graph/index.js";
import { subjectKeys } from "../graph/versions.js";
import type { ScopeContext } from "../scope/context.js";
import { isFact, type OutrankedBelief } from "../timeline/index.js";
import type { Survey } from "./concerns.js";

/** Reads what a scope believes, a page of subjects at a time. With `every`, of only one subject in so many. */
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
  const pages: { beliefs: StoredBelief[]; entities: Survey<StoredFact>["entities"] }[] = [];
  for (const page of pagesOf(keys.filter((_, index) => index % every === 0))) {
    const own = new Set(page);
    pages.push(
      await context.read(async (tx) => {
        const found = await findBeliefs(tx, ["fact", "challenger"], { keys: page });
        return {
          beliefs: found.filter(({ subject }) => own.has(subject.key)),
          entities: await entitiesByKey(tx, page),
        };
      }, signal),
    );
  }
  const beliefs = pages.flatMap((page) => page.beliefs);
  return {
    ...rest,
    facts: beliefs.filter((belief): belief is StoredFact => isFact(belief)),
    challengers: beliefs.filter((belief): belief is StoredBelief & OutrankedBelief => !isFact(belief)),
    entities: pages.flatMap((page) => page.entities),
  };
}

import { compareWithLog, pagesOf } from "../derive/compare.js";
import { linkMentions, mend, subjectKeys } from "../graph/versions.js";
import type { ScopeContext } from "../scope/context.js";

export interface Rebuilt {
  /** Edges that the claims call for, and that were not there. An edge that was altered counts in both. */
  missing: number;
  /** Edges that were there, and that no claim calls for. */
  unfounded: number;
}

/** Checks a whole scope against its log, a page of subjects at a time, so that other calls get the lock in between. */
export async function rebuild(context: ScopeContext, dryRun: boolean, signal?: AbortSignal): Promise<Rebuilt> {
  const total = { missing: 0, unfounded: 0 };
  for (const keys of pagesOf(await context.read(subjectKeys, signal))) {
    const { missing, unfounded } = await context.update(async (tx) => {
      const discrepancy = await compareWithLog(tx, keys);
      if (dryRun) return discrepancy;
      await linkMentions(tx, keys);
      await mend(tx, discrepancy);
      return discrepancy;
    }, signal);
    total.missing += missing.length;
    // A version that one write both made and withdrew was never believed at any `knownAt`.
    total.unfounded += unfounded.filter(
      ({ properties: { recordedAt, recordedUntil } }) => recordedUntil === undefined || recordedUntil !== recordedAt,
    ).length;
  }
  return total;
}

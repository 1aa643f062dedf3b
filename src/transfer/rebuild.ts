import { compareWithLog } from "../derive/compare.js";
import { partsOfScope } from "../derive/parts.js";
import { linkMentions, mend } from "../graph/versions.js";
import type { ScopeContext } from "../scope/context.js";

export interface Rebuilt {
  /** Edges that the claims call for, and that were not there. An edge that was altered counts in both. */
  missing: number;
  /** Edges that were there, and that no claim calls for. */
  unfounded: number;
}

/** Checks a whole scope against its log, a part at a time, so that other calls get the lock in between. */
export async function rebuild(context: ScopeContext, dryRun: boolean, signal?: AbortSignal): Promise<Rebuilt> {
  const total = { missing: 0, unfounded: 0 };
  for (const part of await context.read(partsOfScope, signal)) {
    const { missing, unfounded } = await context.update(async (tx) => {
      const discrepancy = await compareWithLog(tx, part);
      if (dryRun) return discrepancy;
      await linkMentions(tx, part);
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

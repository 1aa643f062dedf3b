import type { LoggedClaim, ScopeTransaction, StoredFact } from "../../graph/index.js";
import { sourceClaims } from "../../graph/source-claims.js";
import { type Doubt, doubtsOn } from "../doubt/doubts.js";
import type { Found } from "../notes/search.js";
import type { TimeFrame } from "../time-frame.js";

/** A fact, with all that its line says. */
export interface ReportedFact {
  readonly fact: StoredFact;
  /** The claim that is its source. */
  readonly claim?: LoggedClaim;
  readonly doubt?: Doubt;
}

export async function report(
  tx: ScopeTransaction,
  facts: readonly StoredFact[],
  frame: TimeFrame,
  found?: Found,
): Promise<ReportedFact[]> {
  const [claims, doubts] = await Promise.all([sourceClaims(tx, facts), doubtsOn(tx, facts, frame, found)]);
  return facts.map((fact) => ({ fact, claim: claims.get(fact.claimId), doubt: doubts.get(fact.id) }));
}

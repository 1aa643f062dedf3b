import { type ClaimRow, claimOf, type LoggedClaim } from "./claims.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction, WriteTransaction } from "./scope.js";

/** A pin is a mark on a claim, so that it is exported, joined by aliases and erased with that claim. */
export async function pinnedClaims(tx: ScopeTransaction): Promise<LoggedClaim[]> {
  return (await tx.run<{ claim: ClaimRow }>(cypher("pinned-claims"))).map(({ claim }) => claimOf(claim));
}

export function setPinned(tx: WriteTransaction, claimIds: readonly string[], isPinned: boolean): void {
  tx.send(cypher("pin-claims"), { ids: claimIds, isPinned });
}

import { unique } from "../collections.js";
import type { StoredBelief } from "./belief-rows.js";
import { type ClaimRow, claimOf, type LoggedClaim } from "./claims.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";

/** By id, the claims that are the sources of these beliefs. */
export async function sourceClaims(
  tx: ScopeTransaction,
  beliefs: readonly StoredBelief[],
): Promise<Map<string, LoggedClaim>> {
  if (beliefs.length === 0) return new Map();
  const rows = await tx.run<{ claim: ClaimRow }>(cypher("source-claims"), {
    noteIds: unique(beliefs.map(({ noteId }) => noteId)),
    ids: beliefs.map(({ claimId }) => claimId),
  });
  return new Map(rows.map(({ claim }) => [claim.id, claimOf(claim)]));
}

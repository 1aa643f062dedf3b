import { clauseOf } from "../../english/clauses.js";
import type { ScopeTransaction, StoredFact } from "../../graph/index.js";
import { evidenceOn } from "../../graph/search/index.js";
import { sourceClaims } from "../../graph/source-claims.js";
import { isFact } from "../../timeline/index.js";
import { slotOf } from "../facts/cues.js";
import { presentOf, type TimeFrame } from "../time-frame.js";
import type { Doubt } from "./doubts.js";

/** By fact id, the doubts on values that go with another slot's, such as the rent with the home, once that has changed. */
export async function leftBehind(
  tx: ScopeTransaction,
  facts: readonly StoredFact[],
  frame: TimeFrame,
): Promise<Map<string, Doubt>> {
  const leaning = facts.flatMap((fact) => {
    const { endsWith } = tx.slots.of(fact) ?? {};
    const other = endsWith === undefined ? undefined : tx.slots.named(endsWith);
    return other && fact.to > frame.at ? [{ fact, other }] : [];
  });
  const beliefs = await evidenceOn(
    tx,
    presentOf(frame),
    leaning.map(({ fact, other }) => ({ key: fact.subject.key, slots: [slotOf(other)], objects: [] })),
  );
  const changes = beliefs.filter(
    (belief): belief is StoredFact => isFact(belief) && belief.previous !== null && belief.from <= frame.at,
  );
  const claims = await sourceClaims(tx, changes);
  return new Map(
    leaning.flatMap(({ fact, other }) => {
      const lastKnown = Math.max(fact.from, fact.statedAt);
      const change = changes.find(
        (one) => one.subject.key === fact.subject.key && tx.slots.of(one) === other && one.from > lastKnown,
      );
      const claim = change && claims.get(change.claimId);
      if (!claim) return [];
      const { noteId, eventTime, utcOffset } = claim;
      return [[fact.id, { noteId, eventTime, utcOffset, sentence: claim.sentence ?? clauseOf(change) }]];
    }),
  );
}

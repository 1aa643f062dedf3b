import { z } from "zod";
import { endsOf, interactingClaims } from "../derive/replay.js";
import { factOfEntity } from "../graph/browse.js";
import {
  episodesById,
  findBeliefs,
  type LoggedClaim,
  type ScopeTransaction,
  type StoredBelief,
  type StoredFact,
} from "../graph/index.js";
import { claimsById } from "../graph/log.js";
import { pinnedClaims } from "../graph/pins.js";
import { resolveEntity } from "../scope/context.js";
import { type Challenger, challengerOf, type Fact, factOf, noSuchFact } from "../scope/facts.js";
import { entity, instantOf, name, time } from "../scope/fields.js";
import {
  denies,
  familyOf,
  type Instant,
  isFact,
  isSingleValued,
  membersOf,
  NEVER,
  overlap,
  spanOf,
} from "../timeline/index.js";
import { type Citation, citationOf, type Provenance, provenanceOf } from "./provenance.js";

const MOST_CHALLENGERS = 20;

export const inspectFactSchema = z.strictObject({
  factId: name,
  subject: entity.describe("The entity at either end of it."),
  knownAt: time.optional().describe("Give it as the memory had it at this time."),
});
export type FactQuery = z.input<typeof inspectFactSchema>;

export interface FactDetails extends Fact, Provenance {
  pinned: boolean;
  /** The notes that say that it ended when it did. */
  endings: Citation[];
  /** The values of equal rank and date that hold beside it. */
  rivals: Fact[];
  /** The latest 20 claims that it keeps out. */
  challengers: (Challenger & { note: Citation })[];
}

export async function inspectFact(
  tx: ScopeTransaction,
  query: z.output<typeof inspectFactSchema>,
): Promise<FactDetails> {
  const { isPinnedBy } = await import("../recall/facts/profile.js");
  const knownAt = instantOf(query.knownAt);
  const { key } = resolveEntity(tx, query.subject, knownAt);
  const fact = await factOfEntity(tx, key, query.factId, knownAt);
  if (!fact) throw noSuchFact(tx.scope, query.factId);

  const predicates = membersOf(familyOf(fact.predicate));
  const [provenance, pins, beside] = await Promise.all([
    provenanceOf(tx, [fact], knownAt),
    pinnedClaims(tx),
    findBeliefs(tx, ["fact", "challenger"], {
      ...{ keys: endsOf(fact), predicates, knownAt },
      ...(isSingleValued(fact) ? { topic: fact.topic ?? undefined } : { otherKeys: [fact.object.key] }),
    }),
  ]);
  const others = beside.filter((other) => other.id !== fact.id && other.topic === fact.topic && overlap(other, fact));
  const isTied = (other: StoredBelief): boolean => fact.conflicts.some((period) => overlap(period, other));
  const challengers = others.flatMap((other) => (other.kind === "challenger" ? [other] : [])).slice(-MOST_CHALLENGERS);
  const claims = await claimsById(
    tx,
    challengers.map(({ claimId }) => claimId),
  );
  const endings = await endingsOf(tx, fact, knownAt);
  const episodes = await episodesById(
    tx,
    [...claims, ...endings].map(({ episodeId }) => episodeId),
  );
  const cite = (claim: LoggedClaim): Citation =>
    citationOf(
      claim,
      episodes.find(({ id }) => id === claim.episodeId),
    );
  const at = knownAt ?? tx.now;
  return {
    ...factOf(fact, at, key),
    ...provenance(fact.id),
    pinned: tx
      .naming()
      .apply(pins)
      .some((pin) => isPinnedBy(tx, pin, fact)),
    endings: endings.map(cite),
    rivals: others.flatMap((other) => (isFact(other) && isTied(other) ? [factOf(other, at, key)] : [])),
    challengers: challengers.flatMap((challenger) => {
      const claim = claims.find(({ id }) => id === challenger.claimId);
      return claim ? [{ ...challengerOf(challenger, key), note: cite(claim) }] : [];
    }),
  };
}

async function endingsOf(tx: ScopeTransaction, fact: StoredFact, knownAt?: Instant): Promise<LoggedClaim[]> {
  if (fact.to === NEVER) return [];
  const { claims } = await interactingClaims(tx, familyOf(fact.predicate), endsOf(fact), knownAt);
  return claims.filter((claim) => {
    const span = spanOf(claim);
    return span.stance === "ended" && span.from === fact.to && denies(span, fact);
  });
}

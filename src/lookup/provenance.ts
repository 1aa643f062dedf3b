import { groupBy, unique, uniqueBy } from "../collections.js";
import { endsOf, interactingClaims } from "../derive/replay.js";
import {
  type Episode,
  episodesById,
  findFacts,
  type LoggedClaim,
  type ScopeTransaction,
  type StoredFact,
} from "../graph/index.js";
import { type Fact, factOf } from "../scope/facts.js";
import { familyOf, type Instant, isoOf, membersOf, type Source, timeline } from "../timeline/index.js";

/** Where a claim was made. */
export interface Citation {
  noteId: string;
  claimId: string;
  /** The note, or the part of a long one that made the claim. Null for an `assert`. */
  text: string | null;
  sentence: string | null;
  eventTime: string;
  recordedAt: string;
  source: Source;
  origin: string | null;
  speaker: string | null;
}

export interface Provenance {
  note: Citation;
  /** The name of the model that read the note, or "supplied" if the caller gave the claim. */
  method: string;
  replaced: Fact[];
  /** The other notes that say the same. */
  corroboration: Citation[];
}

/** Returns a look-up by fact id. An edge names only its source, so the rest of its support comes from a replay. */
export async function provenanceOf(
  tx: ScopeTransaction,
  facts: readonly StoredFact[],
  knownAt?: Instant,
): Promise<(id: string) => Provenance> {
  const support = new Map<string, LoggedClaim[]>();
  const neighbours: StoredFact[] = [];
  for (const [family, own] of groupBy(facts, ({ predicate }) => familyOf(predicate))) {
    const { keys, claims } = await interactingClaims(tx, family, unique(own.flatMap(endsOf)), knownAt);
    const byId = new Map(claims.map((claim) => [claim.id, claim]));
    const derived = timeline(tx.scope, claims).support;
    for (const { id } of own)
      support.set(
        id,
        (derived.get(id) ?? []).flatMap((claimId) => byId.get(claimId) ?? []),
      );
    neighbours.push(...(await findFacts(tx, { keys, predicates: membersOf(family), knownAt })));
  }
  const episodeIds = unique([...support.values()].flat().map(({ episodeId }) => episodeId));
  const episodes = new Map((await episodesById(tx, episodeIds)).map((episode) => [episode.id, episode]));
  const replaced = groupBy(neighbours, ({ supersededBy }) => supersededBy);
  const cite = (claim: LoggedClaim): Citation => citationOf(claim, episodes.get(claim.episodeId));

  return (id) => {
    const [source, ...others] = uniqueBy(support.get(id) ?? [], ({ noteId }) => noteId);
    if (!source) throw new TypeError(`No claim supports the fact ${id}.`);
    return {
      note: cite(source),
      method: source.method,
      replaced: (replaced.get(id) ?? []).map((fact) => factOf(fact, knownAt ?? tx.now)),
      corroboration: others.map(cite),
    };
  };
}

export function citationOf(claim: LoggedClaim, episode: Episode | undefined): Citation {
  return {
    noteId: claim.noteId,
    claimId: claim.id,
    text: episode?.text ?? null,
    sentence: claim.sentence,
    eventTime: isoOf(claim.eventTime),
    recordedAt: isoOf(claim.recordedAt),
    source: claim.source,
    origin: episode?.origin ?? null,
    speaker: episode?.speaker ?? null,
  };
}

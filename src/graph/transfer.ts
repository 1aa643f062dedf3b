import type { Usage } from "../activation.js";
import type { Alias, Instant } from "../timeline/index.js";
import { addClaims, type ClaimRow, claimOf } from "./claims.js";
import { cypher } from "./cypher.js";
import type { Entity } from "./entities.js";
import { addEpisodes, type Episode } from "./episodes.js";
import type { LogEntry } from "./log.js";
import type { ScopeTransaction, WriteTransaction } from "./scope.js";
import { datetime, optionalDatetime } from "./values.js";

export interface LinkedClaim extends LogEntry {
  /** The ids of the episodes of later versions of its note that state it too. */
  readonly restatedIn: readonly string[];
}

/** A part of a scope's log, to be written as it is. */
export interface LogBatch {
  readonly aliases: Alias[];
  readonly entities: Entity[];
  readonly episodes: Episode[];
  readonly claims: LinkedClaim[];
  readonly usage: (Omit<Usage, "foldedInto"> & { readonly id: string; readonly foldedInto?: string })[];
}

/** Every version of these notes, in order. */
export async function wholeNotes(
  tx: ScopeTransaction,
  noteIds: readonly string[],
): Promise<{ episodes: (Episode & { usage: Usage | null })[]; claims: LinkedClaim[] }> {
  const episodes = await tx.run<{ episode: Episode; usage: Usage | null }>(cypher("export-episodes"), { noteIds });
  const claims = await tx.run<{ claim: ClaimRow; restatedIn: string[] }>(cypher("export-claims"), { noteIds });
  return {
    episodes: episodes.map(({ episode, usage }) => ({ ...episode, usage })),
    claims: claims.map(({ claim, restatedIn }) => ({ ...claimOf(claim), restatedIn })),
  };
}

/** `step` is the last one that an unfinished restore committed. */
export async function restoreState(tx: ScopeTransaction): Promise<{ step: string | null; hasData: boolean }> {
  const [state] = await tx.run<{ step: string | null; hasData: boolean }>(cypher("restore-state"));
  return state ?? { step: null, hasData: false };
}

export async function isRestoring(tx: ScopeTransaction): Promise<boolean> {
  return (await restoreState(tx)).step !== null;
}

/** Also moves the record clock forward to `clock`. A null step ends the restore. */
export function setRestoreStep(tx: WriteTransaction, step: string | null, clock: Instant): void {
  tx.send(cypher("restore-step"), { step, clock: datetime(clock) });
}

export async function load(
  tx: WriteTransaction,
  { aliases, entities, episodes, claims, usage }: LogBatch,
): Promise<void> {
  tx.send(cypher("restore-names"), {
    entities,
    aliases: aliases.map(({ from, to, recordedAt, retractedAt, ...alias }) => ({
      ...{ ...alias, from: from.name, fromKey: from.key, to: to.name, toKey: to.key },
      recordedAt: datetime(recordedAt),
      retractedAt: optionalDatetime(retractedAt),
    })),
  });
  await addEpisodes(tx, episodes);
  await addClaims(
    tx,
    claims.map(({ restatedIn, ...claim }) => claim),
  );
  tx.send(cypher("restore-links"), {
    links: claims.flatMap(({ id, recordedAt, restatedIn }) =>
      restatedIn.map((episodeId) => ({ id, episodeId, recordedAt: datetime(recordedAt) })),
    ),
  });
  tx.send(cypher("restore-usage"), {
    usage: usage.map((row) => ({
      ...row,
      firstUsedAt: optionalDatetime(row.firstUsedAt),
      lastUsedAt: optionalDatetime(row.lastUsedAt),
      archivedAt: optionalDatetime(row.archivedAt),
    })),
  });
}

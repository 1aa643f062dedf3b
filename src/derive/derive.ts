import { unique, uniqueBy } from "../collections.js";
import {
  claimsByObject,
  claimsBySubject,
  claimsByTopic,
  type LoggedClaim,
  type ScopeTransaction,
  type WriteTransaction,
} from "../graph/index.js";
import { type Alias, type Claim, FAMILIES, type Verdict } from "../timeline/index.js";
import { reviseAutomaticAliases } from "./aliases.js";
import { reviseEdges } from "./edges.js";
import type { Ambiguity, Join } from "./join.js";
import { reviseEndings } from "./leaving.js";

/** What has just changed in the log, with names as they were written. */
export interface LogChange {
  readonly added?: readonly Claim[];
  readonly removed?: readonly Claim[];
  /** Those that were recorded or retracted. */
  readonly aliases?: readonly Join[];
  /** Claims that the log had already, and that were read again. */
  readonly restated?: readonly Claim[];
  /** Whether `added` are the only claims that their notes have made. */
  readonly fromNewNotes?: boolean;
}

export interface Derived {
  /** By claim id, what each added claim did. */
  readonly verdicts: ReadonlyMap<string, Verdict>;
  /** The claims that were added because they follow from the others. */
  readonly endings: readonly LoggedClaim[];
  readonly ambiguities: readonly Ambiguity[];
}

/** Brings all that follows from the log into line with it: the automatic aliases, then the endings, then the edges. */
export async function derive(tx: WriteTransaction, change: LogChange): Promise<Derived> {
  const { added = [], removed = [], restated = [], aliases = [] } = change;
  const claims = [...added, ...removed, ...restated];
  const { changed, ambiguities } = await reviseAutomaticAliases(tx, claims, aliases);
  const renamed = await underAliases(tx, [...aliases, ...changed]);
  const endings = await reviseEndings(tx, [...claims, ...renamed.claims]);
  const verdicts = await reviseEdges(tx, {
    added: [...added, ...endings.added],
    removed: [...removed, ...endings.removed],
    renamed,
    fromNewNotes: change.fromNewNotes === true,
  });
  return { verdicts, endings: endings.added, ambiguities };
}

/** The entities whose meaning these aliases change, and every claim that has one of them or one of their topics. */
async function underAliases(
  tx: ScopeTransaction,
  aliases: readonly Join[],
): Promise<{ keys: string[]; claims: Claim[] }> {
  const keysOf = (kind: Alias["kind"]): string[] =>
    unique(
      aliases
        .filter((alias) => alias.kind === kind)
        .flatMap(({ from, to }) => [from, to].flatMap(({ key }) => tx.naming().spellings(key, kind))),
    );
  const [keys, topics] = [keysOf("entity"), keysOf("topic")];
  const found = await Promise.all([
    ...(keys.length > 0 ? [claimsBySubject(tx, keys, FAMILIES), claimsByObject(tx, keys, FAMILIES)] : []),
    ...(topics.length > 0 ? [claimsByTopic(tx, topics)] : []),
  ]);
  return { keys, claims: uniqueBy(found.flat(), ({ id }) => id) };
}

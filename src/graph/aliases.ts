import { hashOf } from "../hash.js";
import type { Alias, Instant } from "../timeline/index.js";
import { cypher } from "./cypher.js";
import type { WriteTransaction } from "./scope.js";
import { datetime } from "./values.js";

export interface AliasRow {
  id: string;
  kind: Alias["kind"];
  from: string;
  fromKey: string;
  to: string;
  toKey: string;
  noteId?: string;
  automatic?: true;
  overruled?: true;
  recordedAt: Instant;
  retractedAt?: Instant;
}

export type NewAlias = Pick<Alias, "kind" | "from" | "to" | "noteId" | "automatic">;

export function aliasOf({ id, kind, recordedAt, automatic, overruled, ...row }: AliasRow): Alias {
  const [from, to] = [
    { key: row.fromKey, name: row.from },
    { key: row.toKey, name: row.to },
  ];
  const marks = { ...(automatic && { automatic }), ...(overruled && { overruled }) };
  return { id, kind, from, to, noteId: row.noteId ?? null, recordedAt, retractedAt: row.retractedAt ?? null, ...marks };
}

export async function addAlias(tx: WriteTransaction, { from, to, ...alias }: NewAlias): Promise<void> {
  // The id sorts in the order of adding, which decides the surviving name when one transaction adds several.
  const id = `${String(tx.aliases.length).padStart(6, "0")}-${hashOf(tx.scope, from.key, to.key, tx.now)}`;
  const names = { from: from.name, fromKey: from.key, to: to.name, toKey: to.key };
  await tx.write(cypher("add-alias"), { alias: { ...alias, ...names, id, recordedAt: datetime(tx.now) } });
  tx.replaceAliases([...tx.aliases, { ...alias, id, from, to, recordedAt: tx.now, retractedAt: null }]);
}

/** If they are `overruled`, the automatic ones among them are never made again. */
export async function retractAliases(
  tx: WriteTransaction,
  aliases: readonly Alias[],
  overruled = false,
): Promise<void> {
  if (aliases.length === 0) return;
  const ids = aliases.map(({ id }) => id);
  await tx.write(cypher("retract-aliases"), { ids, overruled, recordedAt: datetime(tx.now) });
  tx.replaceAliases(
    tx.aliases.map((alias) =>
      ids.includes(alias.id)
        ? { ...alias, retractedAt: tx.now, ...(overruled && alias.automatic && { overruled }) }
        : alias,
    ),
  );
}

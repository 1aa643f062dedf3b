import { hashOf } from "../hash.js";
import type { Alias, Instant } from "../timeline/index.js";
import { cypher } from "./cypher.js";
import type { ScopeTransaction } from "./scope.js";
import { datetime } from "./values.js";

export interface AliasRow {
  id: string;
  kind: Alias["kind"];
  from: string;
  fromKey: string;
  to: string;
  toKey: string;
  noteId?: string;
  recordedAt: Instant;
  retractedAt?: Instant;
}

export type NewAlias = Pick<Alias, "kind" | "from" | "to" | "noteId">;

export function aliasOf({ id, kind, recordedAt, ...row }: AliasRow): Alias {
  const [from, to] = [
    { key: row.fromKey, name: row.from },
    { key: row.toKey, name: row.to },
  ];
  return { id, kind, from, to, noteId: row.noteId ?? null, recordedAt, retractedAt: row.retractedAt ?? null };
}

export async function addAlias(tx: ScopeTransaction, { kind, from, to, noteId }: NewAlias): Promise<void> {
  // The id sorts in the order of adding, which decides the surviving name when one transaction adds several.
  const id = `${String(tx.aliases.length).padStart(6, "0")}-${hashOf(tx.scope, from.key, to.key, tx.now)}`;
  const names = { from: from.name, fromKey: from.key, to: to.name, toKey: to.key };
  await tx.run(cypher("add-alias"), { alias: { id, kind, ...names, noteId, recordedAt: datetime(tx.now) } });
  tx.aliases = [...tx.aliases, { id, kind, from, to, noteId, recordedAt: tx.now, retractedAt: null }];
}

export async function retractAliases(tx: ScopeTransaction, ids: readonly string[]): Promise<void> {
  await tx.run(cypher("retract-aliases"), { ids, recordedAt: datetime(tx.now) });
  tx.aliases = tx.aliases.map((alias) => (ids.includes(alias.id) ? { ...alias, retractedAt: tx.now } : alias));
}

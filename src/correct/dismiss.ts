import { derive } from "../derive/derive.js";
import type { Join } from "../derive/join.js";
import { FactlineError } from "../errors.js";
import { deleteAliases } from "../graph/erasure.js";
import { addAlias, entitiesByKey, retractAliases, type WriteTransaction } from "../graph/index.js";
import { termFor } from "./alias.js";
import type { Checked } from "./edit-input.js";

type Pairs = Pick<Checked<"dismiss">, "from" | "to" | "kind">;

/** The record is an alias that was retracted as it was made: never in force, and a parting like any other. */
export async function dismiss(tx: WriteTransaction, given: Pairs): Promise<void> {
  const pairs = await pairsOf(tx, given);
  for (const { kind, from, to } of pairs) {
    if (tx.naming().spellings(from.key, kind).includes(to.key))
      throw new FactlineError("invalid_input", `"${from.name}" and "${to.name}" are joined. Part them instead.`);
    if (kind === "entity" && (await entitiesByKey(tx, [from.key, to.key])).length < 2)
      throw new FactlineError("not_found", `The scope "${tx.scope}" lacks "${from.name}" or "${to.name}".`);
    await addAlias(tx, { kind, from, to, noteId: null });
    await retractAliases(tx, tx.aliases.slice(-1));
  }
}

export async function reopen(tx: WriteTransaction, given: Pairs): Promise<void> {
  const pairs = await pairsOf(tx, given);
  const dismissals = tx.aliases.filter(
    ({ kind, from, to, recordedAt, retractedAt }) =>
      recordedAt === retractedAt &&
      pairs.some((pair) => pair.kind === kind && pair.from.key === from.key && pair.to.key === to.key),
  );
  if (dismissals.length === 0) throw new FactlineError("not_found", "These names have not been dismissed.");
  await deleteAliases(
    tx,
    dismissals.map(({ id }) => id),
  );
  await derive(tx, { aliases: dismissals });
}

async function pairsOf(tx: WriteTransaction, { kind = "entity", ...given }: Pairs): Promise<Join[]> {
  const from = await termFor(tx, kind, given.from);
  return Promise.all(given.to.map(async (name) => ({ kind, from, to: await termFor(tx, kind, name) })));
}

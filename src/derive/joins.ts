import { addAlias, type NewAlias, retractAliases, type ScopeTransaction } from "../graph/index.js";
import { type Alias, type Claim, INFERENCE, isKnown, RANKS, SELF } from "../timeline/index.js";
import { reconcileAround } from "./reconcile.js";

/** Makes two names of entities stand for one. */
export async function joinNames(tx: ScopeTransaction, alias: Omit<NewAlias, "kind">): Promise<void> {
  await addAlias(tx, { ...alias, kind: "entity" });
  await reconcileAround(tx, tx.naming().spellings(alias.to.key));
}

export async function partNames(tx: ScopeTransaction, aliases: readonly Alias[]): Promise<void> {
  if (aliases.length === 0) return;
  const keys = aliases.flatMap(({ to }) => tx.naming().spellings(to.key));
  await retractAliases(
    tx,
    aliases.map(({ id }) => id),
  );
  await reconcileAround(tx, keys);
}

/** "My name is Ada" names the reserved self, for as long as the note says so. `claims` are all that it now says. */
export async function nameSelf(tx: ScopeTransaction, noteId: string, claims: readonly Claim[]): Promise<void> {
  const name = claims.find(isSelfNaming)?.object;
  const given = tx.aliases.filter((alias) => alias.noteId === noteId && isKnown(alias));
  await partNames(
    tx,
    given.filter(({ to }) => to.key !== name?.key),
  );
  if (name && !given.some(({ to }) => to.key === name.key)) await joinNames(tx, { from: SELF, to: name, noteId });
}

function isSelfNaming({ subject, predicate, topic, stance, source }: Claim): boolean {
  return (
    subject.key === SELF.key &&
    predicate === "has_attribute" &&
    topic === "name" &&
    stance === "holds" &&
    RANKS[source].rank > INFERENCE
  );
}

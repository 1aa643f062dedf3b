import { addAlias, retractAliases, type WriteTransaction } from "../graph/index.js";
import { type Claim, INFERENCE, isKnown, RANKS, SELF } from "../timeline/index.js";
import type { Join } from "./join.js";

/**
 * "My name is Ada" names the reserved self, for as long as the note says so. `claims` are all that it now says.
 * Returns the aliases that changed.
 */
export async function nameSelf(tx: WriteTransaction, noteId: string, claims: readonly Claim[]): Promise<Join[]> {
  const name = claims.find(isSelfNaming)?.object;
  const given = tx.aliases.filter((alias) => alias.noteId === noteId && isKnown(alias));
  const outdated = given.filter(({ to }) => to.key !== name?.key);
  await retractAliases(tx, outdated);
  if (!name || given.length > outdated.length) return outdated;
  const alias = { kind: "entity", from: SELF, to: name } as const;
  await addAlias(tx, { ...alias, noteId });
  return [...outdated, alias];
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

import { unique } from "../collections.js";
import { derive } from "../derive/derive.js";
import type { Join } from "../derive/join.js";
import { nameSelf } from "../derive/self-name.js";
import { addClaims, claimsOfNotes, type LoggedClaim, type WriteTransaction } from "../graph/index.js";

/**
 * Adds claims to the log, after the caller has stamped the `removed` ones, and derives once for both. To derive twice in
 * a write would leave a belief that was held for no time at all.
 */
export async function rewrite(
  tx: WriteTransaction,
  { added = [], removed = [] }: { added?: readonly LoggedClaim[]; removed?: readonly LoggedClaim[] },
): Promise<void> {
  await addClaims(tx, added);
  const named = removed.filter(({ noteId }) => tx.aliases.some((alias) => alias.noteId === noteId));
  const aliases: Join[] = [];
  for (const noteId of unique([...named, ...added].map((claim) => claim.noteId)))
    aliases.push(...(await nameSelf(tx, noteId, await claimsOfNotes(tx, [noteId]))));
  await derive(tx, { added, removed, aliases });
}

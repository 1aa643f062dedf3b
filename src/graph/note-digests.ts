import { cypher } from "./cypher.js";
import type { Episode } from "./episodes.js";
import type { ScopeTransaction } from "./scope.js";

type Version = Pick<Episode, "noteId" | "digest" | "recordedAt">;

/** The latest version of each of these notes that has ever been stored, by its id. */
export async function noteDigests(tx: ScopeTransaction, noteIds: readonly string[]): Promise<Map<string, Version>> {
  const versions = await tx.run<Version>(cypher("note-digests"), { noteIds });
  return new Map(versions.map((version) => [version.noteId, version]));
}

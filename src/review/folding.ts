import { compareText, groupBy } from "../collections.js";
import type { EpisodeTrace } from "../graph/usage.js";
import { keyOf } from "../timeline/index.js";

/**
 * Maps each note that a newer one repeats to that one. They must share speaker, source and claims, and the newer must
 * have all of the older one's words in their order. Notes with no claims must have the same words.
 */
export function repeatsAmong<Note extends EpisodeTrace>(notes: readonly Note[]): Map<Note, Note> {
  const worded = notes
    .toSorted((a, b) => b.eventTime - a.eventTime || b.recordedAt - a.recordedAt || compareText(a.id, b.id))
    .map((note) => ({ note, words: keyOf(note.text).match(/[^\s.,;!"]+(?:[.,]\d+)*/g) ?? [] }));
  const groups = groupBy(worded, ({ note: { speaker, source, claims }, words }) =>
    JSON.stringify([speaker, source, claims.toSorted(), claims.length === 0 && words]),
  );
  const keepers = new Map<Note, Note>();
  for (const group of groups.values()) {
    const kept: typeof worded = [];
    for (const entry of group) {
      const keeper = kept.find(({ words }) => isSubsequence(entry.words, words));
      if (keeper) keepers.set(entry.note, keeper.note);
      else kept.push(entry);
    }
  }
  return keepers;
}

function isSubsequence(part: readonly string[], whole: readonly string[]): boolean {
  return whole.reduce((found, word) => (word === part[found] ? found + 1 : found), 0) === part.length;
}

import { uniqueBy } from "../../collections.js";
import type { ScopeTransaction, StoredBelief, StoredFact } from "../../graph/index.js";
import { type EpisodeFilter, statedEpisodes } from "../../graph/search/index.js";
import type { Fading } from "../search/fading.js";
import type { Ranking } from "../search/fusion.js";
import { type TimeFrame, visibleFacts } from "../time-frame.js";
import type { RankedNote } from "./compile.js";
import { evidenceFor, voicesOf } from "./evidence.js";
import { type JudgedSentence, judge } from "./staleness.js";

export interface NoteSearch {
  readonly search: EpisodeFilter & { readonly limit: number };
  readonly frame: TimeFrame;
  readonly fading: Fading;
  /** The keys that the question links to. */
  readonly asked: readonly string[];
  /** The key of the question's "I". */
  readonly asker: string;
  /** The facts that the graph search found. */
  readonly around: readonly StoredFact[];
}

export interface SelectedNotes {
  /** Best first, up to the last of `notes`. */
  readonly judged: readonly RankedNote[];
  /** Those with something to show. */
  readonly notes: readonly RankedNote[];
  readonly beliefs: readonly StoredBelief[];
  readonly visible: readonly StoredFact[];
  readonly withheld: number;
}

/** Judges the ranked episodes in turn, until enough of them have a sentence that may be shown. */
export async function selectNotes(
  tx: ScopeTransaction,
  ranking: Ranking,
  { search, frame, fading, asked, asker, around }: NoteSearch,
): Promise<SelectedNotes> {
  const scores = new Map(ranking);
  const episodes = (await statedEpisodes(tx, search, [...scores.keys()])).filter((one) => fading.keepsEpisode(one));
  const beliefs = await evidenceFor(tx, episodes, { asked, asker, frame });
  const visible = visibleFacts(
    uniqueBy([...beliefs, ...around], ({ id }) => id),
    frame,
  );
  const visibleIds = new Set(visible.map(({ id }) => id));
  const naming = tx.naming(frame.knownAt);
  const ranked = episodes
    .map((episode) => ({ episode, score: (scores.get(episode.id) ?? 0) * fading.weightOf(episode) }))
    .sort((a, b) => b.score - a.score || b.episode.eventTime - a.episode.eventTime);

  const judged: RankedNote[] = [];
  const notes: RankedNote[] = [];
  let withheld = 0;
  for (const { episode, score } of ranked) {
    const implied = [...asked, ...voicesOf(tx, episode, asker, frame)];
    const sentences = judge(episode, { beliefs, naming, frame, implied });
    const note = { episode, score, sentences, shown: sentences.filter((one) => mayShow(one, visibleIds, frame)) };
    judged.push(note);
    // A note from after `asOf` leads to its facts that had begun by then, but is not quoted.
    if (frame.asOf !== undefined && episode.eventTime > frame.asOf) continue;
    withheld += sentences.length - note.shown.length;
    if (note.shown.length > 0 && notes.push(note) === search.limit) break;
  }
  return { judged, notes, beliefs, visible, withheld };
}

function mayShow({ status, facts }: JudgedSentence, visibleIds: ReadonlySet<string>, frame: TimeFrame): boolean {
  if (frame.audit || status === "current") return true;
  return status === "past" && frame.historical && (facts.length === 0 || facts.some(({ id }) => visibleIds.has(id)));
}

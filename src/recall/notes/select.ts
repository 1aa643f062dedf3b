import { uniqueBy } from "../../collections.js";
import type { ScopeTransaction, StoredBelief, StoredFact } from "../../graph/index.js";
import { type StatedEpisode, statedEpisodes } from "../../graph/search/index.js";
import type { Fading } from "../fading.js";
import { type TimeFrame, visibleFacts } from "../time-frame.js";
import { evidenceFor, voicesOf } from "./evidence.js";
import { type Ranking, widened } from "./order.js";
import { isMereRequest } from "./relevance.js";
import type { Found } from "./search.js";
import { type JudgedSentence, judge } from "./staleness.js";

export interface RankedNote {
  readonly episode: StatedEpisode;
  readonly score: number;
  readonly sentences: readonly JudgedSentence[];
  /** Those of its sentences that may be shown. */
  readonly shown: readonly JudgedSentence[];
}

export interface Judging {
  readonly found: Found;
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

/** Episodes judged for each one that is wanted, since some turn out stale, folded or archived; and if most do. */
const JUDGED_PER_NOTE = 2;
const MOST_JUDGED = 300;

/** Judges the ranked episodes in turn, until enough of them have a sentence that may be shown. */
export async function selectNotes(tx: ScopeTransaction, ranking: Ranking, judging: Judging): Promise<SelectedNotes> {
  const { limit } = judging.found.query;
  const first = new Map([...ranking].slice(0, limit * JUDGED_PER_NOTE));
  const selected = await select(tx, first, judging);
  if (selected.notes.length === limit || first.size === ranking.size) return selected;
  return select(tx, await widened(tx, judging.found, ranking, MOST_JUDGED), judging);
}

async function select(
  tx: ScopeTransaction,
  ranking: Ranking,
  { found, frame, fading, asked, asker, around }: Judging,
): Promise<SelectedNotes> {
  const { filter, limit } = found.query;
  const answered = new Set(found.candidates.map(({ repliesTo }) => repliesTo));
  const isFiller = (episode: StatedEpisode): boolean =>
    !frame.historical && !frame.audit && !answered.has(episode.id) && isMereRequest(episode);
  const episodes = (await statedEpisodes(tx, filter, [...ranking.keys()])).filter(
    (episode) => fading.keepsEpisode(episode) && !isFiller(episode),
  );
  const beliefs = await evidenceFor(tx, episodes, { asked, asker, frame });
  const visible = visibleFacts(
    uniqueBy([...beliefs, ...around], ({ id }) => id),
    frame,
  );
  const visibleIds = new Set(visible.map(({ id }) => id));
  const naming = tx.naming(frame.knownAt);
  const ranked = episodes
    .map((episode) => ({ episode, score: (ranking.get(episode.id) ?? 0) * fading.weightOf(episode) }))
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
    if (note.shown.length > 0 && notes.push(note) === limit) break;
  }
  return { judged, notes, beliefs, visible, withheld };
}

function mayShow(sentence: JudgedSentence, visibleIds: ReadonlySet<string>, frame: TimeFrame): boolean {
  const { status, facts, isDispute } = sentence;
  if (frame.audit || status === "current" || isDispute) return true;
  return status === "past" && frame.historical && (facts.length === 0 || facts.some(({ id }) => visibleIds.has(id)));
}

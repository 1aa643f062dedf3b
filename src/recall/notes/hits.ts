import { unique, uniqueBy } from "../../collections.js";
import {
  type AdjacentTurns,
  adjacentTurns,
  type EpisodeFilter,
  episodesWithin,
  type Hit,
  type Passage,
  passagesOf,
  type Runner,
  searchTextByTime,
  type Words,
} from "../../graph/search/index.js";
import { BEGINNING, contains, DAY, NEVER, type Period } from "../../timeline/index.js";

/** What the searches found for one question. */
export interface Hits {
  readonly passages: readonly Passage[];
  /** Best first. */
  readonly byText: readonly Hit[];
  readonly turns: readonly AdjacentTurns[];
}

export const ALWAYS: Period = { from: BEGINNING, to: NEVER };
/** Notes whose BM25 scores are within this share of the best one fit alike. */
const ALIKE = 0.8;
/** Things are often told a few days after they happen. */
const TOLD_WITHIN = 7 * DAY;
const TURNS = { followed: 10, reach: 2 };
const TIMELY = 20;

export function whenTold({ from, to }: Period): Period {
  return { from, to: Math.min(NEVER, to + TOLD_WITHIN) };
}

export function alikeScoreOf(byText: readonly Hit[]): number {
  return ALIKE * (byText[0]?.score ?? 0);
}

/** The first searches know nothing of time or of conversations. This adds the notes that they could not see. */
export async function completed(
  runner: Runner,
  filter: EpisodeFilter,
  { words, period, breadth }: { words: Words; period: Period | null; breadth: number },
  first: { byText: readonly Hit[]; byMeaning: readonly Hit[] },
): Promise<Hits> {
  const alike = alikeScoreOf(first.byText);
  const isCutOff = first.byText.filter(({ score }) => period || score >= alike).length >= breadth;
  const timely = { alike, period: period ? whenTold(period) : ALWAYS, limit: TIMELY };
  const more = isCutOff ? await searchTextByTime(runner, filter, words, timely) : [];
  const byText = uniqueBy([...first.byText, ...more], ({ id }) => id);

  const followed = [byText, first.byMeaning].flatMap((hits) => hits.slice(0, TURNS.followed));
  const isUnseen = period && !byText.some(({ eventTime }) => contains(period, eventTime));
  const [turns, byTime] = await Promise.all([
    adjacentTurns(runner, filter, unique(followed.flatMap(({ id, isTurn }) => (isTurn ? id : []))), TURNS.reach),
    isUnseen ? episodesWithin(runner, filter, period, TIMELY) : [],
  ]);
  const ids = unique([
    ...[...byText, ...first.byMeaning, ...byTime].map(({ id }) => id),
    ...turns.flatMap(({ before, after }) => [...before.slice(0, 1), ...after]),
  ]);
  return { byText, turns, passages: await passagesOf(runner, filter, ids) };
}

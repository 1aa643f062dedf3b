import { uniqueBy } from "../../collections.js";
import type { ScopeTransaction } from "../../graph/index.js";
import { type EpisodeFilter, episodesWithin, type Hit, searchTextByTime } from "../../graph/search/index.js";
import { BEGINNING, contains, DAY, NEVER, type Period } from "../../timeline/index.js";

export interface Hits {
  /** Best first. */
  readonly byText: readonly Hit[];
  readonly byMeaning: readonly Hit[];
  /** Found by their date alone. */
  readonly byTime?: readonly Hit[];
}

export interface TextSearch extends EpisodeFilter {
  readonly words: readonly string[];
  /** How many hits each of the first searches was asked for. */
  readonly candidates: number;
  /** The most notes to give. */
  readonly limit: number;
}

/** Notes whose BM25 scores are within this share of the best one fit alike. */
const ALIKE = 0.8;
/** Things are often told a few days after they happen. */
const TOLD_WITHIN = 7 * DAY;
const ALWAYS = { from: BEGINNING, to: NEVER };

export function whenTold({ from, to }: Period): Period {
  return { from, to: Math.min(NEVER, to + TOLD_WITHIN) };
}

export function bestAlike(byText: readonly Hit[]): Hit[] {
  return byText.filter(({ score }) => score >= alikeScoreOf(byText));
}

/** The first searches know nothing of time. This adds what they may have cut off: the latest notes, or a period's. */
export async function withTimelyHits(
  tx: ScopeTransaction,
  search: TextSearch,
  hits: Hits,
  { period, namesNobody }: { period: Period | null; namesNobody: boolean },
): Promise<Hits> {
  const isCutOff = (period ? hits.byText : bestAlike(hits.byText)).length >= search.candidates;
  const more = isCutOff ? await withMoreText(tx, search, hits, search.limit, period ? whenTold(period) : ALWAYS) : hits;
  if (!period || !namesNobody || more.byText.some(({ eventTime }) => contains(period, eventTime))) return more;
  return { ...more, byTime: await episodesWithin(tx, search, period, search.limit) };
}

export async function withMoreText(
  tx: ScopeTransaction,
  search: TextSearch,
  hits: Hits,
  limit: number,
  period: Period = ALWAYS,
): Promise<Hits> {
  const more = await searchTextByTime(tx, search, {
    words: search.words,
    alike: alikeScoreOf(hits.byText),
    period,
    limit,
  });
  return { ...hits, byText: uniqueBy([...hits.byText, ...more], ({ id }) => id) };
}

function alikeScoreOf(byText: readonly Hit[]): number {
  return ALIKE * (byText[0]?.score ?? 0);
}

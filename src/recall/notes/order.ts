import { unique } from "../../collections.js";
import type { ScopeTransaction } from "../../graph/index.js";
import { searchTextByTime } from "../../graph/search/index.js";
import type { RankedFact } from "../facts/walk.js";
import type { Links } from "../linking.js";
import { ALWAYS, alikeScoreOf } from "./hits.js";
import { related } from "./relevance.js";
import type { Found } from "./search.js";

/** Scores from 0 to 1 by episode id, best first. */
export type Ranking = ReadonlyMap<string, number>;

/** Log odds that are this far behind the best make a score of 1/e. */
const SPREAD = 5;
/** What the source of a fact gets of that fact's score, if the fact is one that the question asks for. */
const SOURCE = { share: 0.4, least: 0.55 };
const JUST_BELOW = 0.99;
/** The most of the places that later talk may take from better notes. A question about the past gives up half as many. */
const LATER_SHARE = 0.4;

/** Joins the search of the notes with that of the graph. Later talk comes right after the statement that it follows. */
export function rankingOf(found: Found, links: Links, facts: readonly RankedFact[], historical: boolean): Ranking {
  const candidates = related(found, links);
  const best = candidates[0]?.score ?? 0;
  const scores = new Map(candidates.map(({ passage, score }) => [passage.id, Math.exp((score - best) / SPREAD)]));
  const sources = facts.filter(({ score }) => score >= SOURCE.least).toSorted((a, b) => a.score - b.score);
  for (const [id, score] of new Map(sources.map(({ fact, score }) => [fact.episodeId, score])))
    scores.set(id, (scores.get(id) ?? 0) + SOURCE.share * score);

  const { limit } = found.query;
  const placed = bestFirst(scores)
    .map(([id]) => id)
    .slice(0, limit);
  const later = [...found.laterTalk].flatMap(([statement, ids]) =>
    ids.map((id) => ({ id, score: (scores.get(statement) ?? 0) * JUST_BELOW })).filter(({ score }) => score > 0),
  );
  const newcomers = unique(later.map(({ id }) => id).filter((id) => !placed.includes(id)));
  const admitted = [...placed, ...newcomers.slice(0, Math.ceil(limit * (historical ? LATER_SHARE / 2 : LATER_SHARE)))];
  for (const { id, score } of later) if (admitted.includes(id)) scores.set(id, Math.max(scores.get(id) ?? 0, score));
  return new Map(bestFirst(scores));
}

function bestFirst(scores: Ranking): [string, number][] {
  return [...scores].sort(([, a], [, b]) => b - a);
}

/** For when most of the best hits turn out to be outdated: up to `limit` in all, with more from the search by text. */
export async function widened(tx: ScopeTransaction, found: Found, ranking: Ranking, limit: number): Promise<Ranking> {
  const { query, wording, byText, hasMoreText } = found;
  const wanted = { alike: alikeScoreOf(byText), period: ALWAYS, limit };
  const more = hasMoreText ? await searchTextByTime(tx, query.filter, wording, wanted) : [];
  const least = Math.min(...ranking.values()) * JUST_BELOW;
  const added = more.filter(({ id }) => !ranking.has(id)).map(({ id }) => [id, least] as const);
  return new Map([...ranking, ...added].slice(0, limit));
}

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

/** Joins the search of the notes with that of the graph. Later talk comes right after the statement that it follows. */
export function rankingOf(found: Found, links: Links, facts: readonly RankedFact[]): Ranking {
  const candidates = related(found, links);
  const best = candidates[0]?.score ?? 0;
  const scores = new Map(candidates.map(({ passage, score }) => [passage.id, Math.exp((score - best) / SPREAD)]));
  const sources = facts.filter(({ score }) => score >= SOURCE.least).toSorted((a, b) => a.score - b.score);
  for (const [id, score] of new Map(sources.map(({ fact, score }) => [fact.episodeId, score])))
    scores.set(id, (scores.get(id) ?? 0) + SOURCE.share * score);

  for (const [statement, later] of found.laterTalk) {
    const score = scores.get(statement);
    if (score !== undefined) for (const id of later) scores.set(id, Math.max(scores.get(id) ?? 0, score * JUST_BELOW));
  }
  return new Map([...scores].sort(([, a], [, b]) => b - a));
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

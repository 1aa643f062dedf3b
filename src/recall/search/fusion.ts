import { contentWordsOf } from "../../english/words.js";
import type { ScopeTransaction } from "../../graph/index.js";
import { adjacentTurns, type Hit } from "../../graph/search/index.js";
import { contains, keyOf, type Period } from "../../timeline/index.js";
import { bestAlike, type Hits, whenTold } from "./more-hits.js";
import type { RankedFact } from "./walk.js";

export type Ranking = [id: string, score: number][];

/** Below this cosine, two texts have nothing to do with each other. */
const UNRELATED = 0.15;
const WEIGHTS = { text: 0.5, meaning: 0.5, graph: 0.4, time: 0.3, reply: 0.4, prompt: 0.2, speaker: 1.5, period: 2 };
/** If too many notes fit alike, the latest lead, by more than use can make up: they may hold an update that gave no fact. */
const LATEST = { count: 3, lead: 1.15 };
const TURNS_TO_FOLLOW = 10;

/** A score for each episode id, best first: what the three searches give it, and what the turns beside it lend it. */
export async function fuse(
  tx: ScopeTransaction,
  { byText, byMeaning, byTime = [] }: Hits,
  facts: readonly RankedFact[],
  { question, period, limit }: { question: string; period: Period | null; limit: number },
): Promise<Ranking> {
  const scores = new Map<string, number>();
  const add = (id: string | null, score: number): void => void (id && scores.set(id, (scores.get(id) ?? 0) + score));
  const ranking = (): Ranking => [...scores].sort(([, a], [, b]) => b - a);

  const related = byMeaning.filter(({ score }) => score >= UNRELATED);
  for (const [id, score] of normalised(byText, 0)) add(id, WEIGHTS.text * score);
  for (const [id, score] of normalised(related, UNRELATED)) add(id, WEIGHTS.meaning * score);
  for (const { id } of byTime) add(id, WEIGHTS.time);

  const hits = new Map([...byText, ...related, ...byTime].map((hit) => [hit.id, hit]));
  const words = new Set(contentWordsOf(question).map(keyOf));
  for (const { id, speaker, eventTime } of hits.values()) {
    const isNamed =
      speaker !== null &&
      keyOf(speaker)
        .split(" ")
        .some((word) => words.has(word));
    const isThen = period !== null && contains(whenTold(period), eventTime);
    scores.set(id, (scores.get(id) ?? 0) * (isNamed ? WEIGHTS.speaker : 1) * (isThen ? WEIGHTS.period : 1));
  }

  const turns = new Map(
    ranking()
      .filter(([id]) => hits.get(id)?.isTurn)
      .slice(0, TURNS_TO_FOLLOW),
  );
  for (const { id, before, after } of await adjacentTurns(tx, [...turns.keys()])) {
    add(after, WEIGHTS.reply * (turns.get(id) ?? 0));
    add(before, WEIGHTS.prompt * (turns.get(id) ?? 0));
  }

  const sources = facts
    .toSorted((a, b) => a.score - b.score)
    .map(({ fact, score }) => [fact.episodeId, score] as const);
  for (const [id, score] of new Map(sources)) add(id, WEIGHTS.graph * score);

  const alike = bestAlike(byText).sort((a, b) => b.eventTime - a.eventTime);
  if (period === null && alike.length > limit) {
    const best = Math.max(...alike.map(({ id }) => scores.get(id) ?? 0));
    for (const { id } of alike.slice(0, LATEST.count)) scores.set(id, best * LATEST.lead);
  }
  return ranking();
}

/** From 0 at `floor` to 1 at the best hit, since BM25 and each embedder have scales of their own. */
function normalised(hits: readonly Hit[], floor: number): Ranking {
  const best = hits[0]?.score ?? 1;
  return hits.map(({ id, score }) => [id, best > floor ? (score - floor) / (best - floor) : 1]);
}

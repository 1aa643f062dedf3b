import { groupBy, uniqueBy } from "../collections.js";
import type { ScopeTransaction, StoredBelief } from "../graph/index.js";
import { type EpisodeFilter, statedEpisodes } from "../graph/search/index.js";
import { isFact } from "../timeline/index.js";
import type { Findings, RankedNote } from "./context/compile.js";
import { evidenceFor, voicesOf } from "./context/evidence.js";
import { type JudgedSentence, judge } from "./context/staleness.js";
import { isCapitalised, type Links, link, type Mention } from "./linking.js";
import { questionTimeOf } from "./question-time.js";
import { cuesOf } from "./search/cues.js";
import { factsBehind } from "./search/facts-behind.js";
import { Fading } from "./search/fading.js";
import { fuse, type Hits } from "./search/fusion.js";
import { type RankedFact, walk } from "./search/walk.js";
import { type Vantage, visibleFacts } from "./view.js";

export interface Search extends EpisodeFilter {
  readonly question: string;
  readonly speaker?: string;
  readonly audit: boolean;
  readonly includeArchived: boolean;
  /** The most notes to give. */
  readonly limit: number;
  readonly maxTokens: number;
}

export interface Gathered extends Findings {
  readonly links: Links;
  readonly vantage: Vantage;
}

/** Episodes judged for each one that is wanted, since some turn out to be stale. */
const JUDGED_PER_NOTE = 3;
const TOKENS_PER_FACT = 30;
const FACTS_PER_ENTITY = { least: 12, most: 1000 };

/** All that bears on a question, best first. */
export async function gather(tx: ScopeTransaction, search: Search, hits: Hits): Promise<Gathered> {
  const { question, asOf, knownAt, predicate, audit, limit, maxTokens } = search;
  const links = await link(tx, question, search);
  const names = links.mentions.filter((mention) => mention.by === "name" && isCapitalised(mention));
  const now = knownAt ?? tx.now;
  const at = asOf ?? now;
  // "The Last of Us" says nothing about time, but "June" may, even where somebody is called that.
  const titles = names.filter(({ key }) => key.includes(" "));
  const vantage = { ...questionTimeOf(without(titles, question), at), now, at, asOf, knownAt, audit };
  const cues = cuesOf(without(names, question), links, predicate);
  const fading = new Fading(search, links, cues, vantage);

  const wanted = Math.min(FACTS_PER_ENTITY.most, Math.max(FACTS_PER_ENTITY.least, maxTokens / TOKENS_PER_FACT));
  const around = await walk(tx, links, cues, vantage, wanted);
  const ranking = await fuse(tx, hits, around, { question, period: vantage.period });
  const scores = new Map(ranking.slice(0, limit * JUDGED_PER_NOTE));
  const episodes = (await statedEpisodes(tx, search, [...scores.keys()])).filter((one) => fading.keepsEpisode(one));
  const asked = links.mentions.filter(({ by }) => by !== "start").map(({ entity }) => entity.key);
  const beliefs = await evidenceFor(tx, episodes, asked, vantage);

  const visible = visibleFacts(
    uniqueBy([...beliefs, ...around.map(({ fact }) => fact)], ({ id }) => id),
    vantage,
  );
  const visibleIds = new Set(visible.map(({ id }) => id));
  const naming = tx.naming(knownAt);
  const isSaid = ({ episode }: RankedNote): boolean => asOf === undefined || episode.eventTime <= asOf;
  const ranked = episodes
    .map((episode) => ({ episode, score: (scores.get(episode.id) ?? 0) * fading.weightOf(episode) }))
    .sort((a, b) => b.score - a.score);
  const judged: RankedNote[] = [];
  const notes: RankedNote[] = [];
  for (const { episode, score } of ranked) {
    const sentences = judge(episode, {
      beliefs,
      naming,
      vantage,
      implied: [...asked, ...voicesOf(tx, episode, vantage)],
    });
    const note = { episode, score, sentences, shown: sentences.filter((one) => mayShow(one, visibleIds, vantage)) };
    judged.push(note);
    if (isSaid(note) && note.shown.length > 0 && notes.push(note) === limit) break;
  }

  const isWanted = (belief: StoredBelief): boolean => predicate === undefined || belief.predicate === predicate;
  const facts = summed([...around, ...factsBehind(judged, visible, cues)])
    .filter(({ fact }) => visibleIds.has(fact.id) && isWanted(fact) && fading.keepsFact(fact))
    .map(({ fact, score }) => ({ fact, score: score * fading.weightOf(fact) }))
    .sort((a, b) => b.score - a.score || a.fact.from - b.fact.from);
  return {
    ...{ links, vantage, facts, notes },
    challengers: audit ? beliefs.flatMap((belief) => (!isFact(belief) && isWanted(belief) ? [belief] : [])) : [],
    withheld: judged.filter(isSaid).reduce((sum, { sentences, shown }) => sum + sentences.length - shown.length, 0),
  };
}

function without(names: readonly Mention[], question: string): string {
  return names.reduceRight((rest, { start, end }) => `${rest.slice(0, start)}it${rest.slice(end)}`, question);
}

function mayShow({ status, facts }: JudgedSentence, visibleIds: ReadonlySet<string>, vantage: Vantage): boolean {
  if (vantage.audit || status === "current") return true;
  return status === "past" && vantage.historical && (facts.length === 0 || facts.some(({ id }) => visibleIds.has(id)));
}

function summed(facts: readonly RankedFact[]): RankedFact[] {
  return [...groupBy(facts, ({ fact }) => fact.id).values()].map((same) => ({
    fact: same[0].fact,
    score: same.reduce((sum, { score }) => sum + score, 0),
  }));
}

import { groupBy, unique, uniqueBy } from "../collections.js";
import type { ScopeTransaction, StoredBelief } from "../graph/index.js";
import { passagesOf } from "../graph/search/index.js";
import { isFact } from "../timeline/index.js";
import { type Contents, PROFILE_SHARE } from "./context/compile.js";
import { TOKENS_PER_FACT } from "./context/tokens.js";
import { cuesOf } from "./facts/cues.js";
import { factsBehind } from "./facts/facts-behind.js";
import { profileFacts } from "./facts/profile.js";
import { report } from "./facts/report.js";
import { isWorthTelling, type RankedFact, walk } from "./facts/walk.js";
import { Fading } from "./fading.js";
import { isCapitalised, type Links, link, type Mention } from "./linking.js";
import { rankingOf } from "./notes/order.js";
import type { Found } from "./notes/search.js";
import { type RankedNote, selectNotes } from "./notes/select.js";
import type { Query } from "./query.js";
import { questionTimeOf } from "./question-time.js";
import type { TimeFrame } from "./time-frame.js";

export interface Gathered extends Contents {
  readonly links: Links;
  readonly frame: TimeFrame;
  /** `notes`, and among them those that have nothing to show. */
  readonly judged: readonly RankedNote[];
}

const FACTS_PER_PREDICATE = { least: 12, most: 1000 };

/** All that bears on a question, best first, from one snapshot. It calls no model: `searchNotes` has done that. */
export async function gather(tx: ScopeTransaction, found: Found): Promise<Gathered> {
  const { query } = found;
  const { question, asOf, knownAt, predicate, audit, maxTokens } = query;
  const links = await link(tx, question, query);
  const asked = links.mentions.filter(({ by }) => by !== "start").map(({ entity }) => entity.key);
  const names = links.mentions.filter((mention) => mention.by === "name" && isCapitalised(mention));
  const now = knownAt ?? tx.now;
  const at = asOf ?? now;
  // "The Last of Us" says nothing about time, but "June" may, even where somebody is called that.
  const titles = names.filter(({ key }) => key.includes(" "));
  const frame = { ...questionTimeOf(without(titles, question), at), now, at, asOf, knownAt, audit };
  const cues = cuesOf(without(names, question), links, tx.slots, predicate);
  const fading = new Fading(query, links, cues, frame);

  const most = Math.ceil(maxTokens / TOKENS_PER_FACT);
  const [around, profile] = await Promise.all([
    walk(tx, links, cues, frame, Math.min(FACTS_PER_PREDICATE.most, Math.max(FACTS_PER_PREDICATE.least, most))),
    query.profile ? profileFacts(tx, { ...query, maxTokens: maxTokens * PROFILE_SHARE }, frame) : [],
  ]);
  const judging = { found, frame, fading, asked, asker: links.self.key, around: around.map(({ fact }) => fact) };
  const ranking = rankingOf(found, links, around, frame.historical);
  const { judged, notes, beliefs, visible, withheld } = await selectNotes(tx, ranking, judging);

  const visibleIds = new Set(visible.map(({ id }) => id));
  const isWanted = (belief: StoredBelief): boolean => predicate === undefined || belief.predicate === predicate;
  const facts = summed([...(await fromWantedNotes(tx, around, query)), ...factsBehind(judged, visible, cues)])
    .filter(({ fact }) => visibleIds.has(fact.id) && isWanted(fact) && fading.keepsFact(fact))
    .filter(({ fact }) => audit || isWorthTelling(fact, question))
    .map(({ fact, score }) => ({ fact, score: score * fading.weightOf(fact) }))
    .sort((a, b) => b.score - a.score || a.fact.from - b.fact.from)
    .slice(0, most)
    .map(({ fact }) => fact);

  const all = uniqueBy([...profile, ...facts], ({ id }) => id);
  const reports = new Map((await report(tx, all, frame, found)).map((one) => [one.fact.id, one]));
  return {
    ...{ links, frame, notes, judged, withheld },
    profile: profile.flatMap(({ id }) => reports.get(id) ?? []),
    facts: facts.flatMap(({ id }) => reports.get(id) ?? []),
    challengers: audit ? beliefs.flatMap((belief) => (!isFact(belief) && isWanted(belief) ? [belief] : [])) : [],
  };
}

async function fromWantedNotes(tx: ScopeTransaction, facts: RankedFact[], { metadata }: Query): Promise<RankedFact[]> {
  if (!metadata) return facts;
  const notes = await passagesOf(
    tx,
    { scope: tx.scope, metadata, withRetracted: true },
    unique(facts.map(({ fact }) => fact.episodeId)),
  );
  return facts.filter(({ fact }) => notes.some(({ id }) => id === fact.episodeId));
}

function without(names: readonly Mention[], question: string): string {
  return names.reduceRight((rest, { start, end }) => `${rest.slice(0, start)}it${rest.slice(end)}`, question);
}

function summed(facts: readonly RankedFact[]): RankedFact[] {
  return [...groupBy(facts, ({ fact }) => fact.id).values()].map((same) => ({
    fact: same[0].fact,
    score: same.reduce((sum, { score }) => sum + score, 0),
  }));
}

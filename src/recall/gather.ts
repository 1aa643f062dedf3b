import { groupBy } from "../collections.js";
import type { ScopeTransaction, StoredBelief } from "../graph/index.js";
import { isFact } from "../timeline/index.js";
import type { Candidates } from "./context/compile.js";
import { selectNotes } from "./context/select-notes.js";
import { isCapitalised, type Links, link, type Mention } from "./linking.js";
import { questionTimeOf } from "./question-time.js";
import { cuesOf } from "./search/cues.js";
import { factsBehind } from "./search/facts-behind.js";
import { Fading } from "./search/fading.js";
import { fuse } from "./search/fusion.js";
import { type Hits, type TextSearch, withMoreText, withTimelyHits } from "./search/more-hits.js";
import { type RankedFact, walk } from "./search/walk.js";
import type { TimeFrame } from "./time-frame.js";

export interface Search extends TextSearch {
  readonly question: string;
  readonly speaker?: string;
  readonly audit: boolean;
  readonly includeArchived: boolean;
  readonly maxTokens: number;
}

export interface Gathered extends Candidates {
  readonly links: Links;
  readonly frame: TimeFrame;
}

/** Episodes judged for each one that is wanted, since some turn out stale, folded or archived; and if most do. */
const JUDGED_PER_NOTE = 2;
const MOST_JUDGED = 300;
const TOKENS_PER_FACT = 30;
const FACTS_PER_ENTITY = { least: 12, most: 1000 };

/** All that bears on a question, best first. */
export async function gather(tx: ScopeTransaction, search: Search, firstHits: Hits): Promise<Gathered> {
  const { question, asOf, knownAt, predicate, audit, limit, maxTokens } = search;
  const links = await link(tx, question, search);
  const asked = links.mentions.filter(({ by }) => by !== "start").map(({ entity }) => entity.key);
  const names = links.mentions.filter((mention) => mention.by === "name" && isCapitalised(mention));
  const now = knownAt ?? tx.now;
  const at = asOf ?? now;
  // "The Last of Us" says nothing about time, but "June" may, even where somebody is called that.
  const titles = names.filter(({ key }) => key.includes(" "));
  const frame = { ...questionTimeOf(without(titles, question), at), now, at, asOf, knownAt, audit };
  const { period } = frame;
  const cues = cuesOf(without(names, question), links, predicate);
  const fading = new Fading(search, links, cues, frame);

  const wanted = Math.min(FACTS_PER_ENTITY.most, Math.max(FACTS_PER_ENTITY.least, maxTokens / TOKENS_PER_FACT));
  const [around, hits] = await Promise.all([
    walk(tx, links, cues, frame, wanted),
    withTimelyHits(tx, search, firstHits, { period, namesNobody: asked.length + links.kin.length === 0 }),
  ]);
  const noteSearch = { search, frame, fading, asked, asker: links.self.key, around: around.map(({ fact }) => fact) };
  const ranking = await fuse(tx, hits, around, { question, period, limit });
  let selected = await selectNotes(tx, ranking.slice(0, limit * JUDGED_PER_NOTE), noteSearch);
  if (selected.notes.length < limit && ranking.length > limit * JUDGED_PER_NOTE) {
    const more = hits.byText.length < search.candidates ? hits : await withMoreText(tx, search, hits, MOST_JUDGED);
    selected = await selectNotes(
      tx,
      (await fuse(tx, more, around, { question, period, limit })).slice(0, MOST_JUDGED),
      noteSearch,
    );
  }

  const { judged, notes, beliefs, visible, withheld } = selected;
  const visibleIds = new Set(visible.map(({ id }) => id));
  const isWanted = (belief: StoredBelief): boolean => predicate === undefined || belief.predicate === predicate;
  const facts = summed([...around, ...factsBehind(judged, visible, cues)])
    .filter(({ fact }) => visibleIds.has(fact.id) && isWanted(fact) && fading.keepsFact(fact))
    .map(({ fact, score }) => ({ fact, score: score * fading.weightOf(fact) }))
    .sort((a, b) => b.score - a.score || a.fact.from - b.fact.from);
  const challengers = audit ? beliefs.flatMap((belief) => (!isFact(belief) && isWanted(belief) ? [belief] : [])) : [];
  return { links, frame, facts, notes, challengers, withheld };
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

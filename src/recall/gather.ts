import type { Predicate } from "../../predicates/index.js";
import { unique, uniqueBy } from "../collections.js";
import type { ScopeTransaction } from "../graph/index.js";
import { type EpisodeFilter, type Sighting, statedEpisodes } from "../graph/search/index.js";
import { type Claim, type Instant, isAbout, isFact, isSingleValued, spanOf } from "../timeline/index.js";
import type { Findings, RankedNote } from "./context/compile.js";
import { evidenceFor, voicesOf } from "./context/evidence.js";
import { type JudgedSentence, judge } from "./context/staleness.js";
import { type Links, link } from "./linking.js";
import { questionTimeOf } from "./question-time.js";
import { type Cues, cuesOf } from "./search/cues.js";
import { fuse, type Hits } from "./search/fusion.js";
import { fitOf, type RankedFact, walk } from "./search/walk.js";
import { type SightedFact, type Vantage, visibleFacts } from "./view.js";

export interface Search extends EpisodeFilter {
  readonly question: string;
  readonly speaker?: string;
  readonly audit: boolean;
  /** The most notes to give. */
  readonly limit: number;
}

export interface Gathered extends Findings {
  readonly links: Links;
  readonly vantage: Vantage;
  /** `knownAt`, or the present. */
  readonly now: Instant;
}

/** Episodes judged for each one that is wanted, since some turn out to be stale. */
const SPARES = 2;
/** What a fact gets of the score of a note that speaks of it. */
const FROM_NOTE = { fitting: 0.6, other: 0.25 };

/** All that bears on a question, best first. */
export async function gather(tx: ScopeTransaction, search: Search, hits: Hits): Promise<Gathered> {
  const { question, asOf, knownAt, predicate, audit, limit } = search;
  const links = await link(tx, question, search);
  const at = asOf ?? knownAt ?? tx.now;
  const vantage = { ...questionTimeOf(without(question, links, / /), at), at, asOf, knownAt, audit };
  const cues = narrowed(cuesOf(without(question, links, /./), links), predicate);

  const around = await walk(tx, links, cues, vantage);
  const ranking = await fuse(tx, hits, around, { question, period: vantage.period });
  const scores = new Map(ranking.slice(0, limit * (SPARES + 1)));
  const episodes = await statedEpisodes(tx, search, [...scores.keys()]);
  const asked = links.mentions.filter(({ by }) => by !== "start").map(({ entity }) => entity.key);
  const beliefs = await evidenceFor(tx, episodes, asked, vantage);

  const visible = visibleFacts(beliefs, vantage);
  const naming = tx.naming(knownAt);
  const judged = episodes
    .map((episode): RankedNote => {
      const implied = [...asked, ...voicesOf(tx, episode, vantage)];
      const sentences = judge(episode, { beliefs, naming, vantage, implied });
      const shown = sentences.filter((sentence) => mayShow(sentence, visible, vantage));
      return { episode, score: scores.get(episode.id) ?? 0, sentences, shown };
    })
    .sort((a, b) => b.score - a.score);

  const said = judged.filter(({ episode }) => asOf === undefined || episode.eventTime <= asOf);
  const notes = said.filter(({ shown }) => shown.length > 0).slice(0, limit);
  const lowest = notes.length === limit ? (notes.at(-1)?.score ?? 0) : 0;
  const reached = (note: RankedNote): boolean => note.score >= lowest;
  const facts = merged(
    around,
    judged.filter(reached).flatMap((note) => factsBehind(note, visible, cues)),
  );
  const isWanted = (belief: Sighting): boolean => predicate === undefined || belief.predicate === predicate;
  return {
    links,
    vantage,
    now: knownAt ?? tx.now,
    notes,
    facts: facts.filter(({ fact }) => isWanted(fact)),
    challengers: audit ? beliefs.flatMap((belief) => (!isFact(belief) && isWanted(belief) ? [belief] : [])) : [],
    withheld: said.filter(reached).reduce((sum, { sentences, shown }) => sum + sentences.length - shown.length, 0),
  };
}

/** The question with those names blanked out that match `which`, so that "The Last of Us" sets no time and no cue. */
function without(question: string, { mentions }: Links, which: RegExp): string {
  return mentions
    .filter(({ by, text }) => by === "name" && which.test(text) && /[\p{Lu}\p{Lo}]/u.test(text))
    .reduce((rest, { start, end }) => rest.slice(0, start) + "_".repeat(end - start) + rest.slice(end), question)
    .replace(/_+/g, "it");
}

function narrowed(cues: Cues, predicate: Predicate | undefined): Cues {
  return predicate ? { ...cues, predicates: unique([...cues.predicates, predicate]) } : cues;
}

function mayShow({ status, facts }: JudgedSentence, visible: readonly SightedFact[], vantage: Vantage): boolean {
  if (vantage.audit || status === "current") return true;
  if (status !== "past" || !vantage.historical) return false;
  return facts.length === 0 || facts.some(({ id }) => visible.some((fact) => fact.id === id));
}

/** The facts in the slots that a note speaks of. So a stale note leads to what replaced it. */
function factsBehind({ sentences, score }: RankedNote, visible: readonly SightedFact[], cues: Cues): RankedFact[] {
  const claims = unique(sentences.flatMap(({ claims }) => claims)).map(spanOf);
  const speaksOf = (claim: Claim, fact: SightedFact): boolean =>
    isSingleValued(claim)
      ? claim.predicate === fact.predicate && claim.topic === fact.topic && sharesEnd(claim, fact)
      : claim.subject.key === fact.subject.key && claim.object?.key === fact.object.key;
  return visible
    .filter((fact) => claims.some((claim) => speaksOf(claim, fact)))
    .map((fact) => {
      const fits = fitOf(fact, cues, fact.object.name) > 0;
      return { fact, score: score * (fits ? FROM_NOTE.fitting : FROM_NOTE.other) };
    });
}

function sharesEnd(claim: Claim, fact: SightedFact): boolean {
  return isAbout(fact, claim.subject.key) || isAbout(claim, fact.subject.key);
}

/** Each fact once, with the sum of its best scores from the graph and from notes. */
function merged(fromGraph: readonly RankedFact[], fromNotes: readonly RankedFact[]): RankedFact[] {
  const facts = new Map(fromGraph.map((ranked) => [ranked.fact.id, ranked]));
  for (const { fact, score } of uniqueBy(fromNotes, ({ fact }) => fact.id))
    facts.set(fact.id, { fact, score: score + (facts.get(fact.id)?.score ?? 0) });
  return [...facts.values()].sort((a, b) => b.score - a.score || a.fact.from - b.fact.from);
}

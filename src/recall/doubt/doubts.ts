import { PREDICATES } from "../../../predicates/index.js";
import { groupBy, unique } from "../../collections.js";
import { spellingIn } from "../../english/grounding.js";
import { hasPronoun } from "../../english/pronouns.js";
import { selfOf } from "../../english/self.js";
import { splitSentences } from "../../english/sentences.js";
import { stemsOf } from "../../english/words.js";
import type { ScopeTransaction, StoredFact } from "../../graph/index.js";
import { type LaterSearch, laterEpisodes, type StatedEpisode, statedEpisodes } from "../../graph/search/index.js";
import { INFERENCE, type Instant, isSingleValued, keyOf, RANKS, SELF } from "../../timeline/index.js";
import { wordsForSlot } from "../facts/cues.js";
import { followsOn } from "../notes/later-talk.js";
import { endsInQuestion } from "../notes/rank.js";
import type { Found } from "../notes/search.js";
import { standingOf, type TimeFrame } from "../time-frame.js";
import { leftBehind } from "./left-behind.js";
import { readAgainst } from "./reading.js";

/** A later sentence that may have changed a fact, and gave no claim in its slot. */
export interface Doubt {
  readonly noteId: string;
  readonly sentence: string;
  readonly eventTime: Instant;
  readonly utcOffset: number;
}

interface Suspect extends Doubt {
  /** From 0, which is just enough. */
  readonly strength: number;
}

/** On the scale of `followsOn`: what it takes to doubt, and what a possible new value adds. */
const ENOUGH = 9;
const RIVAL = 2.4;
/** The reader's word, or the sentence's own, counts as this much more than enough. */
const SAID = 3;
/** Of the sentences that are within this of the surest, the latest is given. */
const AS_SURE = 3;
/** A statement that is no nearer to the question than this is not what it asks about. */
const ASKED_ABOUT = 0.5;
const MOST_BY_MEANING = 6;

/**
 * By fact id, the doubts on these facts. It calls no model. With `found`, it also doubts the facts that the question is
 * about by the meaning of later notes.
 */
export async function doubtsOn(
  tx: ScopeTransaction,
  all: readonly StoredFact[],
  frame: TimeFrame,
  found?: Found,
): Promise<Map<string, Doubt>> {
  const facts = all.filter((fact) => frame.period !== null || standingOf(fact, frame) !== "past");
  const filter = { scope: tx.scope, knownAt: frame.knownAt };
  const open = facts.filter((fact) => fact.statedAt < untilOf(fact, frame));
  const [later, behind] = await Promise.all([
    laterEpisodes(
      tx,
      filter,
      open.map((fact) => searchFor(tx, fact, frame)),
    ),
    leftBehind(tx, open, frame),
  ]);
  const byWords = groupBy(later, ({ factId }) => factId);
  const byMeaning = new Map(open.map((fact) => [fact.id, likeTalk(fact, frame, found)]));
  const idsOf = ({ id }: StoredFact): string[] =>
    unique([...(byWords.get(id) ?? []).map(({ id }) => id), ...(byMeaning.get(id)?.keys() ?? [])]);
  const episodes = new Map((await statedEpisodes(tx, filter, unique(open.flatMap(idsOf)))).map((one) => [one.id, one]));

  return new Map(
    open.flatMap((fact) => {
      const suspects = idsOf(fact)
        .flatMap((id) => episodes.get(id) ?? [])
        .flatMap((episode) =>
          suspectsIn(tx, episode, fact, byMeaning.get(fact.id)?.get(episode.id) ?? 0, frame, found),
        );
      const doubt = chosen(suspects, frame) ?? behind.get(fact.id);
      return doubt ? [[fact.id, doubt]] : [];
    }),
  );
}

function untilOf({ to }: StoredFact, { at }: TimeFrame): Instant {
  return Math.min(at, to);
}

function searchFor(tx: ScopeTransaction, fact: StoredFact, frame: TimeFrame): LaterSearch {
  const { id, subject, object, statedAt } = fact;
  const isImplied = [SELF.key, keyOf(tx.settings.about ?? "")].includes(subject.key);
  return {
    ...{ id, after: statedAt, until: untilOf(fact, frame) },
    slot: tx.slots.of(fact)?.name ?? fact.topic,
    name: isImplied ? null : firstWordOf(subject.name).toLowerCase(),
    words: [object.name, ...(hasRivals(tx, fact) ? wordsForSlot(tx.slots, fact) : [])],
  };
}

/** By episode id, how surely each of the likeliest later notes goes on from the fact's own. */
function likeTalk(fact: StoredFact, frame: TimeFrame, found: Found | undefined): Map<string, number> {
  const { meaning, candidates = [] } = found ?? {};
  const statement = candidates.find(({ passage }) => passage.id === fact.episodeId);
  if (!meaning || !statement || statement.signals.meaning < ASKED_ABOUT) return new Map();
  const scored = candidates
    .filter(({ passage }) => passage.eventTime > fact.statedAt && passage.eventTime <= untilOf(fact, frame))
    .map(({ passage }) => [passage.id, followsOn(meaning, passage.vector, statement.passage.vector)] as const)
    .filter(([, score]) => score + RIVAL >= ENOUGH);
  return new Map(scored.sort(([, a], [, b]) => b - a).slice(0, MOST_BY_MEANING));
}

function suspectsIn(
  tx: ScopeTransaction,
  episode: StatedEpisode,
  fact: StoredFact,
  follows: number,
  { knownAt }: TimeFrame,
  found: Found | undefined,
): Suspect[] {
  const { noteId, eventTime, utcOffset, speaker, source, bearsOn } = episode;
  if (noteId === fact.noteId || (RANKS[source].rank === INFERENCE && fact.source !== source)) return [];
  const naming = tx.naming(knownAt);
  const { about } = tx.settings;
  const isVoice = (speaker: string | null): boolean =>
    naming.entity(selfOf({ speaker, about })).key === fact.subject.key;
  const isNamed = spellingIn(episode.text, firstWordOf(fact.subject.name)) !== undefined;
  const isTopic = about !== null && isVoice(null);
  const slot = tx.slots.of(fact)?.name ?? fact.topic;
  const asked = stemsOf(`${found?.query.question ?? ""} ${wordsForSlot(tx.slots, fact).join(" ")}`);
  const claims = naming.apply(episode.claims);

  return splitSentences(episode.text).flatMap(({ text: sentence, voice }) => {
    if (voice !== "own" || !(isNamed || isTopic || isVoice(speaker) || hasPronoun(sentence, "personal"))) return [];
    const own = claims.filter((claim) => claim.sentence === null || claim.sentence.includes(sentence));
    const reading = readAgainst(sentence, own, fact, (slot) => wordsForSlot(tx.slots, slot));
    const isMarked = bearsOn?.some((bearing) => bearing.slot === slot && bearing.sentence.includes(sentence));
    if (!isMarked && (reading.isAccountedFor || endsInQuestion(sentence))) return [];

    const isOwn = isNamed || isTopic || (isVoice(speaker) && hasPronoun(sentence, "first"));
    const isSaid = isMarked || (isOwn && reading.saysChanged);
    const byMeaning = hasRivals(tx, fact) ? follows + RIVAL * Number(reading.hasRival) - ENOUGH : -1;
    if (!isSaid && byMeaning < 0) return [];
    // The vector is the whole note's, so its words decide between the sentences.
    const shared = stemsOf(sentence).filter((stem) => asked.includes(stem)).length;
    const strength = Math.max(0, byMeaning) + SAID * Number(isSaid) + shared / 10 + sentence.length / 10_000;
    return [{ noteId, sentence, eventTime, utcOffset, strength }];
  });
}

/** A question about a period is told of a change that came before its end, if there is one. */
function chosen(suspects: readonly Suspect[], { period }: TimeFrame): Doubt | undefined {
  const timely = suspects.filter(({ eventTime }) => period === null || eventTime < period.to);
  const pool = timely.length > 0 ? timely : suspects;
  const surest = Math.max(...pool.map(({ strength }) => strength));
  return pool
    .filter(({ strength }) => strength >= surest - AS_SURE)
    .sort((a, b) => b.eventTime - a.eventTime || b.strength - a.strength)[0];
}

/** Whether another value would take its place. */
function hasRivals({ slots }: ScopeTransaction, fact: StoredFact): boolean {
  return isSingleValued(fact) && slots.of(fact)?.values !== "many" && !PREDICATES[fact.predicate].timeless;
}

function firstWordOf(name: string): string {
  return name.replace(/^the /i, "").split(" ")[0] ?? name;
}

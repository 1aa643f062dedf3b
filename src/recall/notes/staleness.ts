import { PREDICATES } from "../../../predicates/index.js";
import { namesAlone, spellingIn } from "../../english/grounding.js";
import { splitSentences } from "../../english/sentences.js";
import { stemsOf } from "../../english/words.js";
import type { LoggedClaim, StoredBelief, StoredFact } from "../../graph/index.js";
import type { StatedEpisode } from "../../graph/search/index.js";
import {
  type Claim,
  contains,
  denies,
  INFERENCE,
  isAbout,
  isFact,
  isKnown,
  keyOf,
  type Naming,
  overlap,
  RANKS,
  spanOf,
  type Term,
} from "../../timeline/index.js";
import { obstacleTo } from "../../write/replace.js";
import type { TimeFrame } from "../time-frame.js";

/** From the worst to the best. A sentence has the worst status of anything that it says. */
const STATUSES = ["retracted", "outranked", "overruled", "past", "current"] as const;
export type SentenceStatus = (typeof STATUSES)[number];

export interface JudgedSentence {
  readonly text: string;
  /** Its offset in the episode. */
  readonly start: number;
  readonly status: SentenceStatus;
  /** It is outranked, but is somebody's word against a record, and not a guess. */
  readonly isDispute: boolean;
  /** With their names resolved. */
  readonly claims: readonly LoggedClaim[];
  /** The facts that it states, and the past ones that it names. */
  readonly facts: readonly StoredFact[];
}

export interface Evidence {
  readonly beliefs: readonly StoredBelief[];
  readonly naming: Naming;
  readonly frame: TimeFrame;
  /** The keys of those whom the episode may be about without naming them. */
  readonly implied: readonly string[];
}

/** Says of each sentence of an episode whether it can still be believed. */
export function judge(episode: StatedEpisode, evidence: Evidence): JudgedSentence[] {
  const { knownAt } = evidence.frame;
  const sentences = splitSentences(episode.text);
  const texts = sentences.map(({ text }) => text);
  const rulings = evidence.naming.apply(claimsOf(episode, evidence.frame)).map((claim) => ({
    claim,
    ...(isKnown(claim, knownAt) ? rulingOn(claim, evidence) : { status: "retracted" as const, facts: [] }),
    sentences: sentencesBehind(claim, episode.id, texts),
  }));
  const lapsed = lapsedValues(episode, evidence);
  const isReplaced = episode.replacedBy.some(
    (note) => isKnown(note, knownAt) && note.eventTime <= evidence.frame.at && !obstacleTo(note, episode),
  );

  return sentences.map(({ text, start }) => {
    const own = rulings.filter(({ sentences }) => sentences.includes(text));
    const claims = own.map(({ claim }) => claim);
    const isVouchedFor = ({ object }: StoredFact): boolean =>
      claims.some((claim) => claim.stance === "holds" && [claim.subject.key, claim.object?.key].includes(object.key));
    const named = lapsed.filter((fact) => namesAlone(text, fact.object.name) && !isVouchedFor(fact));
    const statuses: SentenceStatus[] = own.map(({ status }) => status);
    if (named.length > 0 || isReplaced) statuses.push("past");
    if (!isKnown(episode, knownAt)) statuses.push("retracted");
    const status = STATUSES.find((status) => statuses.includes(status)) ?? "current";
    const isDispute =
      status === "outranked" &&
      own.every(
        ({ claim, status }) => status === "current" || (status === "outranked" && RANKS[claim.source].rank > INFERENCE),
      );
    return { text, start, status, isDispute, claims, facts: [...own.flatMap(({ facts }) => facts), ...named] };
  });
}

/** A claim that an edit or another reading dropped is no longer the text's. One that was retracted as wrong still is. */
function claimsOf({ claims }: StatedEpisode, { knownAt }: TimeFrame): LoggedClaim[] {
  const live = claims.filter((claim) => isKnown(claim, knownAt));
  return [...live, ...claims.filter(({ id, struck }) => struck && !live.some((claim) => claim.id === id))];
}

/** A claim that is tied to no sentence answers for its whole note. */
function sentencesBehind(
  { sentence, episodeId }: LoggedClaim,
  id: string,
  texts: readonly string[],
): readonly string[] {
  if (sentence === null) return texts;
  const found = texts.filter((text) => sentence.includes(text) || text.includes(sentence));
  // At a `knownAt` before an edit, the claim has the new wording and the episode the old.
  return found.length === 0 && episodeId === id ? texts : found;
}

function rulingOn(claim: LoggedClaim, { beliefs, frame }: Evidence): { status: SentenceStatus; facts: StoredFact[] } {
  const span = spanOf(claim);
  const at = Math.max(frame.at, span.from);
  if (beliefs.some((belief) => !isFact(belief) && belief.claimId === claim.id && contains(belief, at)))
    return { status: "outranked", facts: [] };

  const facts = beliefs.filter((belief): belief is StoredFact => isFact(belief));
  // The text is not news of the ending, as no sentence says it: it is the record of the decision that ended.
  if (span.stance === "ended" && claim.predicate === "decided" && claim.sentence === null)
    return { status: "past", facts: [] };
  if (span.stance !== "holds") {
    const isBack = (fact: StoredFact): boolean =>
      denies(span, fact) && fact.noteId !== claim.noteId && contains(fact, at) && overlap(fact, span);
    return { status: facts.some(isBack) ? "past" : "current", facts: [] };
  }

  const stated = facts.filter(
    (fact) =>
      isSameValue(span, fact) && (fact.claimId === claim.id || (fact.from <= span.through && fact.to > span.from)),
  );
  if (stated.length === 0) return { status: "overruled", facts: [] };
  const holds = span.to > frame.at && stated.some(({ to }) => to > frame.at);
  return { status: holds ? "current" : "past", facts: stated };
}

function isSameValue({ subject, predicate, topic, object }: Claim, fact: StoredFact): boolean {
  if (subject.key !== fact.subject.key || predicate !== fact.predicate) return false;
  const isSameDay = object?.key.startsWith("--") === true && fact.object.key.endsWith(object.key.slice(1));
  return (topic === null || topic === fact.topic) && (object?.key === fact.object.key || isSameDay);
}

/** The values that ended after the episode was written and have not come back, of those whom it may be about. */
function lapsedValues(episode: StatedEpisode, { beliefs, implied, frame }: Evidence): StoredFact[] {
  const facts = beliefs.filter((belief): belief is StoredFact => isFact(belief));
  const isNamed = ({ name }: Term): boolean => spellingIn(episode.text, name.split(" ")[0] ?? name) !== undefined;
  const hasComeBack = (past: StoredFact): boolean =>
    facts.some((fact) => fact.to > frame.at && isAbout(fact, past.subject.key) && fact.object.key === past.object.key);
  const text = keyOf(episode.text);
  // A bare "3" or "yes" is this slot's value only in a note that speaks of the slot.
  const isTelling = ({ object, topic }: StoredFact): boolean =>
    !/^(\d{1,3}|\p{Ll}{1,5})$/u.test(object.name) || stemsOf(topic ?? object.name).some((stem) => text.includes(stem));

  return facts
    .filter((fact) => fact.to <= frame.at && fact.to > episode.eventTime && !PREDICATES[fact.predicate].brief)
    .flatMap((fact) =>
      PREDICATES[fact.predicate].symmetric ? [fact, { ...fact, subject: fact.object, object: fact.subject }] : [fact],
    )
    .filter((fact) => text.includes(keyOf(fact.object.name)) && isTelling(fact) && !hasComeBack(fact))
    .filter(({ subject }) => implied.includes(subject.key) || isNamed(subject));
}

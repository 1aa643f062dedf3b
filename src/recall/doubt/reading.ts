import { MONTH_PATTERN } from "../../english/calendar.js";
import { spellingIn } from "../../english/grounding.js";
import { isStopWord, stemOf, stemsOf } from "../../english/words.js";
import { type LoggedClaim, type StoredFact, SUPPLIED } from "../../graph/index.js";
import type { Slot } from "../../graph/search/index.js";
import { isAbout } from "../../timeline/index.js";

/** What a sentence's own words and claims say of an earlier fact. */
export interface Reading {
  /** Its claims already say all that it has to say of the fact's slot. */
  readonly isAccountedFor: boolean;
  /** It has a name or a number that could take the value's place. */
  readonly hasRival: boolean;
  /** Its words alone say that the slot has a new value, or that the value has ended. */
  readonly saysChanged: boolean;
}

const ENDING = /\b(no longer|any ?more|instead|left|quit|stopped|sold|dropped|replaced|cancell?ed|g[ai]ven? up)\b/i;
const CHANGE = /\b(now|new|changed|switched)\b/i;
const CALENDAR = new RegExp(`^(${MONTH_PATTERN}|(mon|tues|wednes|thurs|fri|satur|sun)days?)$`, "i");
const WORD = /[\p{L}\p{M}\d]+/gu;
/** "car is a Volvo" */
const REACH = 3;

/** `claims` are the sentence's, with their names resolved. `wordsFor` gives the phrases that name a slot. */
export function readAgainst(
  sentence: string,
  claims: readonly LoggedClaim[],
  fact: StoredFact,
  wordsFor: (slot: Slot) => readonly string[],
): Reading {
  const words: string[] = sentence.match(WORD) ?? [];
  const stems = words.map(stemOf);
  const endsOf = (slot: Slot): number[] => wordsFor(slot).flatMap((phrase) => endsIn(stems, phrase));
  // A reader that names no slot which the sentence names may have put the fact's next value in the wrong one.
  const sure = claims.filter((claim) => claim.method === SUPPLIED || endsOf(claim).length > 0 || isOthers(claim, fact));
  const known = new Set(
    [fact, ...sure].flatMap(({ subject, object }) => stemsOf(`${subject.name} ${object?.name ?? ""}`)),
  );
  const kind = kindOf(fact.object.name.match(WORD) ?? []);
  const rivals = words.flatMap((word, index) => {
    const isNew = !known.has(stemOf(word)) && !isStopWord(word.toLowerCase());
    const isSame = kind === "word" ? sure.length === 0 : kindOf([word]) === kind && (index > 0 || kind !== "name");
    return isNew && isSame ? index : [];
  });
  const named = endsOf(fact);
  const isFollowed = kind !== "word" && named.some((end) => rivals.some((at) => at > end && at <= end + REACH));
  const isReplaced = isFollowed || (named.length > 0 && rivals.length > 0 && CHANGE.test(sentence));
  return {
    isAccountedFor: claims.some((claim) => speaksOf(claim, fact)) || (sure.length > 0 && !isReplaced),
    hasRival: rivals.length > 0,
    saysChanged: isReplaced || (ENDING.test(sentence) && spellingIn(sentence, fact.object.name) !== undefined),
  };
}

function kindOf(words: readonly string[]): "number" | "date" | "name" | "word" {
  if (words.some((word) => CALENDAR.test(word))) return "date";
  if (/^\p{Lu}/u.test(words[0] ?? "")) return "name";
  if (words.some((word) => /\d/.test(word))) return "number";
  return words.some((word) => /\p{Lu}/u.test(word)) ? "name" : "word";
}

/** The index of the last word of each place where `phrase` stands. */
function endsIn(stems: readonly string[], phrase: string): number[] {
  const wanted = (phrase.match(WORD) ?? []).map(stemOf);
  return stems.flatMap((_, start) =>
    wanted.every((stem, offset) => stems[start + offset] === stem) ? start + wanted.length - 1 : [],
  );
}

function speaksOf(claim: LoggedClaim, fact: StoredFact): boolean {
  const isInSlot = claim.predicate === fact.predicate && claim.topic === fact.topic;
  return isInSlot || (claim.stance === "holds" && claim.object?.key === fact.object.key);
}

function isOthers(claim: LoggedClaim, fact: StoredFact): boolean {
  return !isAbout(claim, fact.subject.key);
}

import { hasPronoun } from "../../english/pronouns.js";
import { isAssistant } from "../../english/self.js";
import { sentencesOf } from "../../english/sentences.js";
import { contentWordsOf, stemOf, stemsOf } from "../../english/words.js";
import type { StatedEpisode } from "../../graph/search/index.js";
import type { Links } from "../linking.js";
import type { Meaning } from "./meaning.js";
import { type Candidate, endsInQuestion } from "./rank.js";
import type { Found } from "./search.js";

/** What any one of these takes for a note to be plainly about the question, and for it to be worth a place. */
const PLAINLY = { reranker: -5, meaning: 3.2, shareOfWords: 0.5 };
const POSSIBLY = { reranker: -7, meaning: 1 };
const FEWEST_WORDS = 2;
const ORDER = /^(please\b|\p{L}+ (me|us) )/iu;
const HOW_TO = /^how (do|can|should) (i|we) /i;

/** The candidates that are worth a place, best first. A prompt that is about nothing in the memory gets none. */
export function related(found: Found, { saysSelf, mentions }: Links): Candidate[] {
  const { candidates, wording, query, meaning } = found;
  // "Tell me" and "how do I" say nothing of whom a prompt is about.
  const isPersonal = saysSelf && hasPronoun(query.question.replace(ORDER, "").replace(HOW_TO, ""), "first");
  const namesSomeone = wording.asides.length > 0 || mentions.some(({ by }) => by !== "start");
  const stems = wording.words.map(stemOf);
  const plain = candidates.filter((candidate) => isPlainlyRelated(candidate, stems, meaning));
  if (!isPersonal && !namesSomeone && plain.length === 0) return [];
  return candidates.filter((candidate) => plain.includes(candidate) || isPossiblyRelated(candidate, stems));
}

function isPlainlyRelated({ signals, passage }: Candidate, stems: readonly string[], meaning?: Meaning): boolean {
  const { text, period, reranker } = signals;
  if (period > 0 || (meaning?.absoluteNearness(passage.vector) ?? 0) >= PLAINLY.meaning) return true;
  if (reranker === null) return text === 1;
  const shared = text > 0 ? stemsOf(passage.text).filter((stem) => stems.includes(stem)) : [];
  return reranker >= PLAINLY.reranker || shared.length > stems.length * PLAINLY.shareOfWords;
}

function isPossiblyRelated({ signals, passage }: Candidate, stems: readonly string[]): boolean {
  const { text, meaning, reply, neighbours, speaker, period, reranker } = signals;
  if (text > 0 || (reply > 0 && !isAssistant(passage.speaker))) return true;
  const isNear = meaning >= POSSIBLY.meaning || (reranker ?? -Infinity) >= POSSIBLY.reranker;
  const isLifted = reply + neighbours + period > 0 || (speaker > 0 && stems.length === 0);
  return (isNear || isLifted) && contentWordsOf(passage.text).length >= FEWEST_WORDS;
}

/** A turn that only asks for something, and tells nothing of its speaker on the way. */
export function isMereRequest({ text, claims, conversation, speaker }: StatedEpisode): boolean {
  if (claims.length > 0 || (conversation ?? speaker) === null) return false;
  const asks = (sentence: string): boolean => endsInQuestion(sentence) || ORDER.test(sentence);
  return !/\b(my|our|[iw]e?['’](m|re|ve))\b/i.test(text) && sentencesOf(text).every(asks);
}

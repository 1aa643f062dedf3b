import { unique } from "../../collections.js";
import { hasPronoun } from "../../english/pronouns.js";
import { selfOf } from "../../english/self.js";
import { contentWordsOf, isStopWord } from "../../english/words.js";
import { type EpisodeFilter, type Runner, speakersNamed, type Words } from "../../graph/search/index.js";
import { keyOf, SELF } from "../../timeline/index.js";

/** A question as the notes would put it. */
export interface Wording extends Required<Words> {
  /** The first speaker whom it names has become "I". */
  readonly inFirstPerson: string;
  /** The keys of the speakers whom it asks about. */
  readonly speakers: readonly string[];
}

/** Lucene takes 1,024 clauses. */
const MOST_WORDS = 256;
const MOST_NAMES = 24;
const WORD = /\p{L}[\p{L}\p{M}-]*/gu;

/** People do not call themselves by name. A search for "Edda" finds what was said to her, and not what she said. */
export async function wordingOf(
  runner: Runner,
  filter: EpisodeFilter,
  { question, speaker }: { question: string; speaker?: string },
): Promise<Wording> {
  const usesCapitals = /\p{Lu}/u.test(question.slice(1));
  const asName = (word: string): string[] => (usesCapitals ? [word] : [word, word[0]?.toUpperCase() + word.slice(1)]);
  const words = (question.match(WORD) ?? []).filter((word) => !isStopWord(word.toLowerCase()));
  const possible = unique(words.filter((word) => !usesCapitals || word !== word.toLowerCase()).flatMap(asName));
  const named = (await speakersNamed(runner, filter, possible.slice(0, MOST_NAMES))).filter(
    ({ speaker }) => selfOf({ speaker, about: null }) !== SELF,
  );
  const names = named.flatMap(({ speaker }) => contentWordsOf(speaker));
  const all = contentWordsOf(question).slice(0, MOST_WORDS);
  const saysI = hasPronoun(question, "first");
  return {
    words: all.filter((word) => !names.includes(word)),
    asides: all.filter((word) => names.includes(word)),
    inFirstPerson: named[0] && !saysI ? asFirstPerson(question, named[0].speaker) : question,
    speakers: [...named.map(({ speaker }) => speaker), ...(speaker && saysI ? [speaker] : [])].map(keyOf),
  };
}

function asFirstPerson(question: string, speaker: string): string {
  const [first = "", ...rest] = speaker.match(WORD) ?? [];
  const name = new RegExp(String.raw`(?<!\p{L})${first}(?: ${rest.join(" ")})?(?!\p{L})(['’]s)?`, "giu");
  return question.replace(name, (_, possessive) => (possessive ? "my" : "I"));
}

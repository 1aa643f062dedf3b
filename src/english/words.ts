import { unique } from "../collections.js";
import { keyOf } from "../timeline/index.js";

const STOP_WORDS = new Set(
  `a about after all also am an and any anything are as at be been before being both but by can could did do does doing
  don't each for from had has have having he her hers him his how i i'd i'll i'm i've if in into is it its just know
  many me mine much my myself no not now of on or our ours please she should so some such tell than that the their
  theirs them then there these they this those to us was we we're we've were what when where which while who whom whose
  why will with would you your`.split(/\s+/),
);

/** Words that make a heading the title of a section, and not the name of whom the section is about. */
const SECTION_WORDS = new Set(
  `about action agenda background change context convention decision detail fact family general health idea info
  interest item meeting misc my next note other overview personal preference profile rule setup stack step summary task
  today todo tool update work`.split(/\s+/),
);

export const LEGAL_FORMS = "inc incorporated ltd limited llc llp plc gmbh corp corporation co company".split(" ");
const LEGAL_ENDING = new RegExp(String.raw`(?<=[^&,])(,? (${LEGAL_FORMS.join("|")})\.?)+$`);

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

export function isSectionTitle(heading: string): boolean {
  return keyOf(heading)
    .split(" ")
    .some((word) => SECTION_WORDS.has(singularOf(word)) || /^.{4,}(ing|ment|tion|ure|ity)s?$/.test(word));
}

/** "acme corp." and "acme, inc" are both "acme". */
export function withoutLegalForm(key: string): string {
  return key.replace(LEGAL_ENDING, "");
}

/** The distinct words of a text in any script, in lower case, less those that only hold an English sentence together. */
export function contentWordsOf(text: string): string[] {
  const words = Array.from(segmenter.segment(text.toLowerCase()), ({ segment, isWordLike }) =>
    isWordLike ? segment.replace(/['’]s$/, "") : "",
  );
  return unique(words.filter((word) => word !== "" && !isStopWord(keyOf(word))));
}

/** Enough to let "lives", "lived" and "living" meet. */
export function stemOf(word: string): string {
  return keyOf(word).replace(/(?<=\p{L}{3})(ing|ied|ed|ies|es|(?<!s)s|e|(?<![aeiou])y)$/u, "");
}

export function stemsOf(text: string): string[] {
  return unique(contentWordsOf(text).map(stemOf));
}

/** Changes the last word of a lower-case phrase, if that is a regular plural. */
export function singularOf(phrase: string): string {
  return phrase.replace(/(?<=\p{L}{2})ies$/u, "y").replace(/(?<=ss|x|[cs]h)es$|(?<=\p{L}{2}[^sui])s$/u, "");
}

/** The plurals that have this singular. */
export function pluralsOf(phrase: string): string[] {
  return [phrase.replace(/y$/, "ies"), `${phrase}es`, `${phrase}s`].filter(
    (plural) => plural !== phrase && singularOf(plural) === phrase,
  );
}

/** Whether two stems are of one family, as those of "found" and "founder" are. */
export function areAlike(a: string, b: string): boolean {
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return a === b || (/^\p{L}{5}/u.test(short) && long.startsWith(short) && long.length - short.length <= 4);
}

/** The share of `stems` that a text has. */
export function shareIn(text: string, stems: readonly string[]): number {
  const own = stemsOf(text);
  return stems.filter((stem) => own.some((other) => areAlike(stem, other))).length / Math.max(1, stems.length);
}

export const NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const NUMBER = new RegExp(
  String.raw`\d|\b(${NUMBER_WORDS.slice(2).join("|")}|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|once|twice)\b|^one$`,
  "i",
);

export function hasNumber(text: string): boolean {
  return NUMBER.test(text);
}

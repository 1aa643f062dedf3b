import { PREDICATES } from "../../predicates/index.js";
import { groupBy, uniqueBy } from "../collections.js";
import { type KinWord, wordFor } from "../english/kin-words.js";
import { isInside } from "../english/phrases.js";
import { opensWithPronoun, pronounKindOf } from "../english/pronouns.js";
import { isPadding, type Marker, markersOf, type Sense, sensesOf } from "../english/question-words.js";
import { sentencesOf } from "../english/sentences.js";
import type { Slots } from "../english/slots.js";
import { isStopWord, singularOf, stemOf, stemsOf } from "../english/words.js";
import type { Links } from "../recall/linking.js";
import { datesIn, questionTimeOf } from "../recall/question-time.js";
import { type Instant, keyOf, type Naming, type Period, SELF, type Term, termOf } from "../timeline/index.js";

export interface Stretch {
  readonly start: number;
  readonly end: number;
}

/** A word, or several that mean one thing: "car insurance", "how long". */
export interface Word extends Stretch {
  readonly text: string;
  readonly stems: readonly string[];
  /** How far a query has to account for it. To ignore one that it `should` makes the answer uncertain. */
  readonly need: "must" | "should" | "may";
  readonly senses: readonly Sense[];
  readonly markers: readonly Marker[];
  readonly kin?: KinWord;
  /** A name or a number. */
  readonly isName: boolean;
  /** It stands for something that the question goes on from: "my dentist", "the owner of the shop". */
  readonly isLink: boolean;
  /** It says what is asked for: "which dose", "how many cousins". */
  readonly isWanted: boolean;
}

/** Where a path can begin. A name that fits several entities begins at all of them, and `*` at none. */
export interface Start extends Stretch {
  /** As a query writes it. */
  readonly text: string;
  readonly entities: readonly Term[];
  readonly isImplied?: true;
  readonly assumes?: string;
}

/** A question, taken apart. */
export interface Question {
  readonly text: string;
  /** Those that date it are left out. */
  readonly words: readonly Word[];
  readonly starts: readonly Start[];
  readonly period: Period | null;
  /** Its first question word, in lower case. Null if it asks for yes or no, and "" if it is only keywords. */
  readonly opening: string | null;
  readonly isPast: boolean;
  /** Whom the answer calls "you". What a scope is about keeps its name, since "we" may be those who serve it. */
  readonly you: Term;
}

/** What a question is read against. */
export interface Setting {
  readonly links: Links;
  /** Who is meant if nobody is named. */
  readonly about: Term;
  /** Entities that the search found: "the review" may be the design review. */
  readonly nearby: readonly Term[];
  readonly slots: Slots;
  readonly naming: Naming;
  readonly now: Instant;
}

interface Token extends Stretch {
  readonly key: string;
}

const MOST_STARTS = 12;
const LONGEST_PHRASE = 4;
const QUESTION_WORD = /\b(wh(?:at|ich|ose|om?|ere|en|y)|how)s?\b/i;
const YES_OR_NO = /(?:^|[,.:;] )(?:is|are|am|was|were|do|does|did|has|have|will)(?:n['’]t)?\b/i;
const PAST = /\b(was|were|did|had|been|used to|came|went)\b/i;
const POSSESSOR = /(\b(my|our|their|his|her|its)|(?<!\b(what|who|where|when))['’]s) $/i;
/** "The owner of the shop" is a link, where "the post of treasurer" is one name for a thing. */
const OF_SOMETHING = /^(['’]s\b| of (the|an?|my|our|their)\b| of \P{Ll})/u;
const THE_CUSTOMER = /\bthe (customer|client|account)\b/gi;

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

export function questionOf(text: string, setting: Setting): Question {
  const { links, about, now } = setting;
  const asking = sentencesOf(text).find((sentence) => sentence.endsWith("?")) ?? text;
  const aside = opensWithPronoun(asking, "first") ? asking.search(/, wh|, how/i) : 0;
  const preamble = { start: 0, end: Math.max(0, text.indexOf(asking)) + Math.max(0, aside) };
  // "The Summer of 1969" names no time, and "The Last of Us" nobody's last.
  const titles = links.mentions.filter(({ by, text }) => by === "name" && /\p{Lu}.* /u.test(text));
  const plain = blanked(text, [preamble, ...titles]);
  const dates = datesIn(plain, now);
  const tokens = tokensOf(text).filter((token) => !dates.some((date) => isInside(token, date)));
  const words = wordsOf(text, tokens, titles, setting).map(
    (word): Word => (isInside(word, preamble) ? { ...word, need: "may", markers: [], senses: [] } : word),
  );
  const opening = QUESTION_WORD.exec(plain);
  const isYesOrNo =
    YES_OR_NO.test(asking) && !(opening && (opening[1]?.toLowerCase() !== "when" || opening.index < 20));
  return {
    text,
    words,
    starts: startsOf(text, tokens, words, setting),
    period: periodIn(plain, now),
    opening: isYesOrNo ? null : (opening?.[1]?.toLowerCase() ?? ""),
    isPast: PAST.test(plain),
    you: links.saysSelf && links.self.key !== about.key ? links.self : SELF,
  };
}

function tokensOf(text: string): Token[] {
  return Array.from(segmenter.segment(text)).flatMap(({ segment, index, isWordLike }) => {
    const bare = segment.replace(/['’]s$/, "");
    return isWordLike ? { key: keyOf(bare), start: index, end: index + bare.length } : [];
  });
}

/** The longest phrase that means something is taken first. */
function wordsOf(text: string, tokens: readonly Token[], titles: readonly Stretch[], setting: Setting): Word[] {
  const words: Word[] = [];
  for (const [index, first] of tokens.entries()) {
    if (first.start < (words.at(-1)?.end ?? 0)) continue;
    const isTitle = titles.some((title) => isInside(first, title));
    const runs = Array.from({ length: isTitle ? 0 : LONGEST_PHRASE }, (_, more) =>
      tokens.slice(index, index + more + 1),
    );
    const phrases = runs.map((run) => ({
      ...first,
      end: run.at(-1)?.end ?? 0,
      key: run.map(({ key }) => key).join(" "),
    }));
    const known =
      kinAt(text, first, setting.links) ??
      phrases
        .filter((phrase) => /^[^,.?'’]*(n['’]t)?$/.test(text.slice(phrase.start, phrase.end)))
        .map((phrase) => ({ ...phrase, ...meaningOf(phrase.key, setting) }))
        .findLast(({ key, senses, markers }) => senses.length + markers.length > 0 || isPadding(key));
    // "What does she do?"
    const isTrade = first.key === "do" && index === tokens.length - 1 && !PAST.test(text);
    const found = known ?? { ...first, senses: isTrade ? sensesOf("work as") : [], markers: [] };
    if (known || isTrade || !isStopWord(first.key)) words.push(placed(text, found, words.at(-1)));
  }
  return words;
}

type Meaning = Pick<Word, "senses" | "markers" | "kin">;

function meaningOf(phrase: string, { slots, naming }: Setting): Meaning {
  const slot = slots.named(naming.topic(phrase));
  const topic = slot?.name ?? naming.topic(phrase);
  const verb = slot?.predicate ?? "has_attribute";
  // "Their contact" is the main one, where "their contacts" are all of them.
  const isAll = topic === PREDICATES[verb].defaultTopic && singularOf(phrase) !== phrase;
  const named = { verb, topic: isAll ? "" : topic, isVerb: false, inverse: false };
  return { senses: [...(slot || topic !== phrase ? [named] : []), ...sensesOf(phrase)], markers: markersOf(phrase) };
}

/** "Brothers or sisters" is one word, for siblings. */
function kinAt(text: string, { start }: Token, { kin, mentions }: Links): (Token & Meaning) | undefined {
  const word = kin.find((word) => word.start === start);
  const isTitle = mentions.some((name) => word && isInside(word, name) && !name.entity.key.includes("'s "));
  if (!word || isTitle) return undefined;
  const pair = kin.find((next) => next.kin === word.kin && /^( (or|and) |\/)$/.test(text.slice(word.end, next.start)));
  const meant = { kin: word.kin, gender: pair ? null : word.gender };
  // A couple has dates, which the rules of kinship do not look at.
  const meaning =
    word.kin === "partner"
      ? { senses: [{ verb: "partner_of", isVerb: false, inverse: false } as const] }
      : { kin: meant };
  return { start, end: (pair ?? word).end, key: wordFor(meant), senses: [], markers: [], ...meaning };
}

/** What a word's place in the sentence says of it. */
function placed(text: string, { key, ...word }: Token & Meaning, previous: Word | undefined): Word {
  const written = text.slice(word.start, word.end);
  const isAdjective = previous?.end === word.start - 1 && (previous.markers.length > 0 || previous.need === "may");
  const [before, lead] = [text.slice(0, word.start), text.slice(0, isAdjective ? previous.start : word.start)];
  const isName = /\d/.test(written) || (/[\p{L},&] $/u.test(before) && /^\p{Lu}/u.test(written));
  const isLight = !isName && !word.kin && (isPadding(key) || isStopWord(key));
  const isLink =
    !isLight &&
    (word.markers.length === 0 || word.senses.length > 0) &&
    (POSSESSOR.test(before) ||
      POSSESSOR.test(lead) ||
      (/\b(the|an?) $/i.test(lead) && OF_SOMETHING.test(text.slice(word.end))));
  const isWanted = /\b(what|which|how many) $/i.test(before);
  const isKey = isName || isLink || isWanted || word.kin || word.senses.some(({ isVerb }) => isVerb);
  const need = word.markers.length > 0 || (isKey && !isLight) ? "must" : isLight ? "may" : "should";
  return { ...word, text: written, stems: stemsOf(key), need, isName, isLink, isWanted };
}

function startsOf(text: string, tokens: readonly Token[], words: readonly Word[], setting: Setting): Start[] {
  const { links, about, nearby, naming } = setting;
  const at = ({ start, end }: Stretch, entities: readonly Term[], written = text.slice(start, end)): Start => ({
    ...{ start, end, entities, text: written },
    ...(entities.length > 1 && { assumes: `"${written}" means each of those that it fits` }),
  });
  const linked = [...groupBy(links.mentions, ({ start }) => start).values()]
    .filter(([mention]) => tokens.some((token) => isInside(token, mention)))
    .map((same) =>
      at(
        same[0],
        same.map(({ entity }) => entity),
      ),
    );
  const isFree = (part: Stretch): boolean => !linked.some((start) => isInside(part, start));
  const pronouns = tokens.filter(isFree).flatMap((token) => {
    const kind = pronounKindOf(text.slice(token.start, token.end).replace(/['’].*/, ""));
    return kind === "first" ? at(token, [links.self], "I") : kind === "plural" ? at(token, [about], "-") : [];
  });
  const customers = Array.from(text.matchAll(THE_CUSTOMER), ({ 0: said, index }) =>
    at({ start: index, end: index + said.length }, [about], "-"),
  );
  const unlinked = words.filter((word) => word.need !== "may" && isFree(word));
  const others = unlinked.flatMap((word) => {
    const partly = uniqueBy(nearby, ({ key }) => key).filter(({ name }) => stemsOf(name).at(-1) === stemOf(word.text));
    // A name that is no entity may be a value: "the Plus plan".
    return partly.length > 0 ? at(word, partly) : word.isName ? at(word, [naming.entity(termOf(word.text))]) : [];
  });
  const said = [...linked, ...pronouns, ...customers, ...others].slice(0, MOST_STARTS);

  const end = { start: text.length, end: text.length, isImplied: true } as const;
  const isOther = links.saysSelf && links.self.key !== about.key;
  return [
    ...said,
    { ...end, text: "-", entities: [about], ...(isOther && { assumes: `the question is about ${about.name}` }) },
    ...links.kin.slice(0, 1).map(({ start }) => ({ ...end, start, end: start, text: "I", entities: [links.self] })),
    ...(said.length === 0 && /^wh(o|ose|ich)\b/i.test(text) ? [{ ...end, text: "*", entities: [] }] : []),
  ];
}

/** Some of a question as a question of its own. Positions stay as they were. */
export function partOf(question: Question, isKept: (part: Stretch) => boolean): Question {
  const starts = question.starts.filter((start) => start.isImplied || isKept(start));
  return { ...question, words: question.words.filter(isKept), starts };
}

export function periodIn(text: string, now: Instant): Period | null {
  return questionTimeOf(text, now).period;
}

export function has(words: readonly Word[], marker: Marker): boolean {
  return words.some(({ markers }) => markers.includes(marker));
}

export function blanked(text: string, gaps: readonly Stretch[]): string {
  return gaps.reduce((rest, { start, end }) => rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end), text);
}

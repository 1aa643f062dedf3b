import { groupBy, uniqueBy } from "../collections.js";
import { wordFor } from "../english/kin-words.js";
import { isInside } from "../english/phrases.js";
import { isStopWord, stemOf, stemsOf } from "../english/words.js";
import type { KinMention, Links } from "../recall/linking.js";
import { keyOf, SELF, type Term } from "../timeline/index.js";
import { isIncidental, isKind } from "./lexicon.js";

export interface Stretch {
  readonly start: number;
  readonly end: number;
}

export interface Word extends Stretch {
  readonly stem: string;
  /** How far an answer has to account for it. A name, a number or a link of a chain must be; padding may be. */
  readonly need: "must" | "should" | "may";
  /** Whether it is a past value that is meant, as in "my former boss". */
  readonly isFormer: boolean;
}

/** Where a path can begin. A name that fits several entities begins at all of them. */
export interface Start extends Stretch {
  /** As a query writes it. */
  readonly text: string;
  readonly entities: readonly Term[];
  /** False if the question only implies it, or gives only a part of its name. */
  readonly isSure: boolean;
}

/** A question, taken apart. */
export interface Asked {
  readonly text: string;
  readonly words: readonly Word[];
  readonly starts: readonly Start[];
  readonly kin: readonly KinMention[];
  /** Whom the answer calls "you". What a scope is about keeps its name, since "we" may be those who serve it. */
  readonly you: Term;
}

const MOST_STARTS = 12;
const FIRST_PERSON = /\b(i|me|my|mine|myself|we|us|ours?)\b/gi;
const THE_CUSTOMER = /\b(they|them|their|the (customer|client|account))\b/gi;
const MAIN_CLAUSE = /(?<=[,.:;!?] )(what|which|who|whose|where|when|how|is|are|was|were|do|does|did|will)\b.{8,}/i;
const FORMER = /\b(former|previous|ex|(my|our|his|her|their|\w+['’]s) (old|last))[ -]$/i;
/** "The owner of the shop" is a link of a chain, where "the post of treasurer" is one name for a thing. */
const OF_SOMETHING = /^(['’]s\b| of (the|an?|my|our|their|his|her)\b| of \P{Ll})/u;
/** Stop words that can still ask for a predicate. */
const TELLING = /^(where|when|whose|do|been)$/;

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** `nearby` are entities that a search for the question found: "the review" may be the design review. */
export function askedOf(text: string, links: Links, about: Term, nearby: readonly Term[]): Asked {
  const names = links.mentions.filter(({ by }) => by === "name");
  const kin = eitherSex(
    text,
    links.kin.filter((word) => !names.some((name) => isInside(word, name) && !/'s /.test(name.entity.key))),
  );
  const words = wordsOf(text, kin);
  const said = (pattern: RegExp, start: string, entity: Term): Start[] =>
    Array.from(text.matchAll(pattern), ({ 0: word, index }) => ({
      ...{ start: index, end: index + word.length },
      ...{ text: start, entities: [entity], isSure: true },
    }));
  const linked = [...groupBy(links.mentions, ({ start }) => start).values()].map((mentions): Start => {
    const [{ start, end, text, by }] = mentions;
    return { start, end, text, entities: mentions.map(({ entity }) => entity), isSure: by !== "start" };
  });
  const unlinked = words.filter((word) => word.need !== "may" && !linked.some((start) => isInside(word, start)));
  const implied = { start: -1, end: -1, isSure: false };
  const starts = [
    ...linked,
    ...said(FIRST_PERSON, "I", links.self).filter((self) => !names.some((name) => isInside(self, name))),
    ...said(THE_CUSTOMER, "-", about),
    ...unlinked.flatMap((word) => partlyNamed(text, word, nearby)),
  ].slice(0, MOST_STARTS);
  const unsaid = [{ ...implied, text: "-", entities: [about] }];
  if (kin.length > 0) unsaid.push({ ...implied, text: "I", entities: [links.self] });
  const you = links.saysSelf && links.self.key !== about.key ? links.self : SELF;
  return { text, words, kin, you, starts: [...starts, ...unsaid] };
}

/** "Brothers or sisters" is one word, for siblings. */
function eitherSex(text: string, kin: readonly KinMention[]): KinMention[] {
  const arePaired = (one?: KinMention, next?: KinMention): boolean =>
    one?.kin === next?.kin && /^( (or|and) (an? )?|\/)$/.test(text.slice(one?.end, next?.start));
  return kin.flatMap((word, index) => {
    const next = kin[index + 1];
    if (arePaired(kin[index - 1], word)) return [];
    const either = { kin: word.kin, gender: null };
    return next && arePaired(word, next) ? { ...word, ...either, key: wordFor(either), end: next.end } : word;
  });
}

function wordsOf(text: string, kin: readonly KinMention[]): Word[] {
  const opensAsQuestion = /^(wh\w+|how|is|are|was|were|do|does|did|will)\b(?! (i|we|the|my)\b.*, (wh|how))/i.test(text);
  const mainClause = opensAsQuestion ? 0 : (MAIN_CLAUSE.exec(text)?.index ?? 0);
  return Array.from(segmenter.segment(text)).flatMap(({ segment, index: start, isWordLike }): Word[] => {
    const word = keyOf(segment).replace(/'s$/, "");
    if (!isWordLike || (isStopWord(word) && !TELLING.test(word))) return [];
    const [before, end] = [text.slice(0, start), start + segment.replace(/['’]s$/, "").length];
    const found = { start, end, stem: stemOf(word), isFormer: FORMER.test(before) };
    const isPossessed = /(?<!\b(what|who|where|when))['’]s $/i.test(before);
    if (start < mainClause) return [{ ...found, need: "may" }];
    if (kin.some((relative) => isInside(found, relative))) return [{ ...found, need: "must" }];
    if (isPossessed && isKind(word)) return [{ ...found, need: "must" }];
    if (isStopWord(word) || isIncidental(word)) return [{ ...found, need: "may" }];
    const isLink = isPossessed || (/\b(the|an?|my|our|their) $/i.test(before) && OF_SOMETHING.test(text.slice(end)));
    const isName = /\d/.test(word) || (start > mainClause && /\p{Lu}/u.test(segment));
    return [{ ...found, need: isLink || isName ? "must" : "should" }];
  });
}

function partlyNamed(text: string, { start, end, stem }: Word, nearby: readonly Term[]): Start[] {
  const entities = uniqueBy(nearby, ({ key }) => key).filter(({ name }) => stemsOf(name).at(-1) === stem);
  return entities.length > 0 ? [{ start, end, text: text.slice(start, end), entities, isSure: false }] : [];
}

/** The question with a stretch taken out. Positions stay as they were. */
export function without(asked: Asked, gap: Stretch): Asked {
  const isKept = (part: Stretch): boolean => !isInside(part, gap);
  return {
    ...asked,
    text: blanked(asked.text, [gap]),
    words: asked.words.filter(isKept),
    starts: asked.starts.filter(isKept),
    kin: asked.kin.filter(isKept),
  };
}

/** One stretch as a question of its own. The other words may still help it, as "older" helps "Joss". */
export function within(asked: Asked, part: Stretch): Asked {
  const own = asked.starts.filter((start) => isInside(start, part));
  const refersBack = /\b(his|hers?|their|he|she)\b/i.test(asked.text.slice(part.start, part.end));
  const borrowed = asked.starts
    .filter(({ start, isSure }) => start < part.start && (!isSure || refersBack || own.length === 0 || start < 0))
    .map((start) => ({ ...start, start: -1, end: -1 }));
  return {
    ...asked,
    words: asked.words.map((word) => (isInside(word, part) ? word : { ...word, need: "may" })),
    starts: [...own, ...borrowed],
    kin: asked.kin.filter((word) => isInside(word, part)),
  };
}

export function blanked(text: string, gaps: readonly Stretch[]): string {
  return gaps
    .filter(({ start }) => start >= 0)
    .reduce((rest, { start, end }) => rest.slice(0, start) + "_".repeat(end - start) + rest.slice(end), text);
}

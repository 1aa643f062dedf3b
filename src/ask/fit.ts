import { PREDICATES } from "../../predicates/index.js";
import { groupBy } from "../collections.js";
import { kinWordOf } from "../english/kin-words.js";
import { isInside } from "../english/phrases.js";
import { stemsOf } from "../english/words.js";
import type { QueryStep } from "../reader/questions/query.js";
import type { Tie } from "../relations/index.js";
import { isSingleValued, keyOf } from "../timeline/index.js";
import type { Asked, Start, Word } from "./asked.js";
import { areAlike, cuedDirection } from "./lexicon.js";
import type { Neighbourhood, Slot } from "./neighbourhood.js";

/** How well a word is accounted for: by a name, topic or predicate; by the value's own clause; less surely. */
export const STRENGTH = { exact: 1, clause: 0.7, guess: 0.5, sentence: 0.4 } as const;
export type Account = ReadonlyMap<Word, number>;

export interface Fit {
  readonly account: Account;
  /** The slot's ties, less those of a list that the question does not mean: "my dog" among all that I own. */
  readonly ties: readonly Tie[];
  /** Those whose far end the question names. */
  readonly named: readonly Tie[];
}

export interface Setting {
  readonly asked: Asked;
  readonly start: Start;
  /** What the path so far accounts for. */
  readonly account: Account;
  readonly around: Neighbourhood;
}

/** The words that a step along this slot would account for. Undefined if the question goes the other way. */
export function fitOf(slot: Slot, setting: Setting, isProposed: boolean): Fit | undefined {
  const { asked, start } = setting;
  const open = asked.words
    .filter((word) => (setting.account.get(word) ?? 0) < STRENGTH.exact)
    .sort((a, b) => Math.abs(a.start - start.start) - Math.abs(b.start - start.start));
  const cued = cuesFor(slot, open, setting);
  if (!cued) return undefined;
  const mayUseWords = !slot.inverse || isProposed || cued.length > 0;
  const topic = slot.topic ?? "";
  const topical = mayUseWords ? wordsLike([...stemsOf(topic), ...initialsOf(topic)], open) : [];
  const exact = accountOf([...cued, ...topical], STRENGTH.exact);

  const unsaid = open.filter((word) => !exact.has(word));
  const each = slot.ties.map((tie) => {
    const name = wordsNaming(tie, unsaid);
    const said = saidWith(tie, unsaid, setting, mayUseWords);
    return { tie, name, account: merged(said, accountOf(name, STRENGTH.exact)) };
  });
  const named = best(each, ({ name }) => name.length).filter(({ name }) => name.length > 0);
  const isList = slot.ties.some(({ fact }) => !isSingleValued(fact) || fact.topic !== slot.topic);
  // "Their contact" is the main one, where "their contacts" is all of them.
  const usual = cued.some(({ end }) => asked.text[end - 1] === "s") ? undefined : PREDICATES[slot.verb].defaultTopic;
  const meant = isList
    ? best(
        each,
        ({ tie, account }) => [...account.keys()].filter(isNeeded).length + (tie.fact.topic === usual ? 0.5 : 0),
      )
    : each;
  return {
    account: merged(exact, ...(named.length > 0 ? named : meant).map(({ account }) => account)),
    ties: (named.length > 0 ? each : meant).map(({ tie }) => tie),
    named: named.map(({ tie }) => tie),
  };
}

export function isNeeded({ need }: Word): boolean {
  return need !== "may";
}

function cuesFor({ verb, inverse }: Slot, open: readonly Word[], { asked, start }: Setting): Word[] | undefined {
  const { from, to, symmetric } = PREDICATES[verb];
  const isSpouse = (word: Word): boolean => asked.kin.some((kin) => kin.kin === "partner" && isInside(word, kin));
  const byDirection = groupBy(open, (word) => {
    const direction = cuedDirection(verb, asked.text, word.start, start.start);
    return (symmetric && direction) || (verb === "partner_of" && isSpouse(word)) ? "out" : direction;
  });
  const along = byDirection.get(inverse ? "in" : "out") ?? [];
  if (along.length === 0 && byDirection.get(inverse ? "out" : "in")?.some(isNeeded)) return undefined;
  // "My manager's boss" is two steps, where "my job title" is one.
  return from === "Person" && to === "Person" ? along.slice(0, 1) : along;
}

/** For each stem, the first word like it. */
function wordsLike(stems: readonly string[], words: readonly Word[]): Word[] {
  return stems.flatMap((stem) => words.find((word) => areAlike(word.stem, stem)) ?? []);
}

/** "CTO" for "chief technology officer". */
function initialsOf(text: string): string[] {
  return (text.match(/\bchief \w+ officer\b/g) ?? []).map((title) => title.replace(/(\w)\w* ?/g, "$1"));
}

export function wordsNaming({ to }: Pick<Tie, "to">, words: readonly Word[]): Word[] {
  const stems = stemsOf(to.name);
  const shared = stems.flatMap((stem) => words.find((word) => word.stem === stem) ?? []);
  const isWhole = shared.length === stems.length && shared.some(isNeeded);
  return isWhole || shared.some(({ need, stem }) => need === "must" && stem === stems[0]) ? shared : [];
}

/** The words that the fact's own sentence shares with the question. */
function saidWith(tie: Tie, words: readonly Word[], { around, account }: Setting, mayUseWords: boolean): Account {
  const claim = around.claimOf(tie.fact);
  const sentence = keyOf(claim?.sentence ?? "");
  // Against a fact's direction, its words count only if the sentence is itself about the entity that we come from.
  const isAboutIt = [`of ${tie.from.key}`, `${tie.from.key} was `].some((words) => sentence.includes(words));
  if (!claim?.object || !(mayUseWords || isAboutIt)) return new Map();

  const names = [claim.subject.key, claim.object.key].sort((a, b) => b.length - a.length);
  const marked = names.reduce((text, name) => text.replace(name, name === claim.object?.key ? "\0" : ""), sentence);
  const clause = marked.split(/[,;] | (?:and|but|because|while) /).find((part) => part.includes("\0")) ?? "";
  const fresh = words.toSorted((a, b) => Number(account.has(a)) - Number(account.has(b)));
  return merged(
    accountOf(wordsLike(stemsOf(marked), fresh), STRENGTH.sentence),
    accountOf(wordsLike([...stemsOf(clause), ...initialsOf(clause)], fresh), STRENGTH.clause),
  );
}

export function accountOf(words: readonly Word[], strength: number): Account {
  return new Map(words.map((word) => [word, strength]));
}

export function merged(...accounts: readonly Account[]): Account {
  return new Map(accounts.flatMap((account) => [...account]).sort(([, a], [, b]) => a - b));
}

function best<Item>(items: readonly Item[], scoreOf: (item: Item) => number): Item[] {
  const top = Math.max(...items.map(scoreOf));
  return items.filter((item) => scoreOf(item) === top);
}

/** From 0 to 1, how nearly a step that the model wrote is this one. */
export function agreement(read: QueryStep, step: Omit<QueryStep, "object">): number {
  if (read.verb === "kin" || step.verb === "kin")
    return Number(kinOf(read) !== undefined && kinOf(read) === kinOf(step));
  if (read.inverse !== step.inverse) return 0;
  const isSameVerb = read.verb === step.verb;
  if (!read.topic) return Number(isSameVerb && step.verb !== "has_attribute");
  if (!step.topic) return isSameVerb ? 0.4 : 0;
  const [wanted, stored] = [stemsOf(read.topic), stemsOf(step.topic)];
  const shared = wanted.filter((stem) => stored.some((other) => areAlike(stem, other))).length;
  return (shared / Math.max(wanted.length, stored.length, 1)) * (isSameVerb ? 1 : 0.8);
}

function kinOf({ verb, topic }: Omit<QueryStep, "object">): string | undefined {
  return verb === "partner_of" ? "partner" : kinWordOf(topic ?? "")?.kin;
}

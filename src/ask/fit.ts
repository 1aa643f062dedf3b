// Which of a question's words a step accounts for, and how surely.
import { PREDICATES, type Predicate } from "../../predicates/index.js";
import { unique } from "../collections.js";
import { kinWordOf } from "../english/kin-words.js";
import { isInside } from "../english/phrases.js";
import type { Sense } from "../english/question-words.js";
import { type Slots, takesTopic } from "../english/slots.js";
import { areAlike, shareIn, stemsOf } from "../english/words.js";
import type { QueryStep } from "../reader/questions/query.js";
import type { Tie } from "../relations/index.js";
import { isSingleValued, topicOf } from "../timeline/index.js";
import type { Inquiry } from "./inquiry.js";
import { has, type Question, type Start, type Word } from "./question.js";

/** One clear sign that a step is meant is enough, and so are two weak ones. */
export const [WEAK, SURE] = [1, 2];

/** The ties of one kind that lead from some entities. With no topic, those of any topic. */
export interface Way {
  readonly verb: Predicate;
  readonly inverse: boolean;
  readonly topic: string | null;
  readonly ties: readonly Tie[];
}

export interface Fit {
  /** The words that ask for the step, and all that it accounts for. */
  readonly asking: readonly Word[];
  readonly words: readonly Word[];
  readonly signs: number;
  /** The way's ties, less those of a list that are not meant: "my dog" among all that I own. */
  readonly ties: readonly Tie[];
  /** Those whose far end the question names. */
  readonly named: readonly Tie[];
}

/** `open` are the words that the path has yet to account for, in the order in which it should. */
export function fitOf(inquiry: Inquiry, way: Way, start: Start, open: readonly Word[], isRead: boolean): Fit {
  const { question, slots } = inquiry;
  const cues = cuesFor(inquiry, way, start, open);
  const topical = topicFit(
    slots,
    way,
    way.inverse && cues.length === 0 ? open.filter(({ isLink }) => isRead && !isLink) : open,
  );
  const own = unique([...cues.map(({ word }) => word), ...topical.words]);
  const rest = open.filter((word) => !own.includes(word));

  const naming = way.ties.map((tie) => wordsNaming(question, tie, rest));
  const named = most(way.ties, (_, index) => naming[index]?.length ?? 0, 1);
  const name = naming[way.ties.indexOf(named[0] as Tie)] ?? [];
  // After "my dentist", other words ask about the dentist, whatever else the note said.
  const unnamed =
    own.some(({ isLink }) => isLink) && topical.signs !== WEAK ? [] : rest.filter((word) => !name.includes(word));
  const shared = new Map(way.ties.map((tie) => [tie, way.inverse ? [] : sharedWith(inquiry, tie, unnamed)]));
  const said = unique([...shared.values()].flat());
  const isList = way.ties.some(({ fact }) => !isSingleValued(fact) || fact.topic !== way.topic);
  const kinds = (tie: Tie): number => shared.get(tie)?.filter(({ isLink }) => isLink).length ?? 0;

  const signs = Math.max(0, ...cues.map(({ signs }) => signs)) + topical.signs;

  const isUntyped = /^(has_attribute|prefers|decided)$/.test(way.verb) && !way.inverse;
  return {
    asking: [...(own.length > 0 ? own : said), ...name],
    words: unique([
      ...own,
      ...name,
      ...said,
      ...rest.filter((word) => isUntyped && !word.isLink && has([word], "sort")),
    ]),
    signs: signs + Math.min(WEAK, said.length),
    ties: isList && named.length === 0 ? most(way.ties, kinds, 0) : way.ties,
    named,
  };
}

function cuesFor(inquiry: Inquiry, way: Way, start: Start, open: readonly Word[]): { word: Word; signs: number }[] {
  const { question, slots } = inquiry;
  const { from, to, opposite } = PREDICATES[way.verb];
  const signsOf = (word: Word, sense: Sense): number => {
    if (!runsAlong(question, way, start, word, sense)) return 0;
    // "Pets" are not all that one owns.
    if (slotKeyOf(slots, sense) === slotKeyOf(slots, way)) return sense.topic && way.verb === "owns" ? WEAK : SURE;
    const isGeneral = !sense.topic || sense.topic === PREDICATES[way.verb].defaultTopic;
    return sense.verb === way.verb && isGeneral ? WEAK : 0;
  };
  const cues = open
    .map((word) => ({ word, signs: Math.max(0, ...word.senses.map((sense) => signsOf(word, sense))) }))
    .filter(({ signs }) => signs > 0);
  if (way.verb === "dislikes" && has(open, "not")) {
    const denied = open.filter((word) => word.senses.some(({ verb }) => verb === opposite) || has([word], "not"));
    if (denied.length > 1) return denied.map((word) => ({ word, signs: SURE }));
  }
  if (way.verb === "travels_to" && question.period && question.opening === "where" && open.every(isPadding))
    return open.map((word) => ({ word, signs: SURE }));
  // "My manager's boss" is two steps, and "where is my employer" is more than the employer.
  const [first] = cues;
  return first && (first.word.isLink || (from === "Person" && to === "Person")) ? [first] : cues;
}

function isPadding({ need }: Word): boolean {
  return need === "may";
}

/** A verb before the name runs towards it: "Who manages Petra?" A noun does so after it: "on the Plus plan". */
function runsAlong({ text, starts }: Question, way: Way, start: Start, word: Word, sense: Sense): boolean {
  if (PREDICATES[way.verb].symmetric) return true;
  if (!sense.isVerb) {
    const isTurned = text.slice(start.end, word.start) === " " || /\bwhose $/i.test(text.slice(0, word.start));
    return way.inverse === sense.inverse || (way.inverse && isTurned && !start.isImplied);
  }
  if (start.isImplied || word.start > start.start) return way.inverse === sense.inverse;
  // In "How long have I lived in Vell?" the verb has its subject.
  const hasSubject = starts.some(
    ({ end }) => end < word.start && !/\b(who|that|which)\b/i.test(text.slice(end, word.start)),
  );
  return !hasSubject && way.inverse !== sense.inverse;
}

/** Sure if the question has all the words of the topic, or of another name for it. */
function topicFit(slots: Slots, { topic }: Way, open: readonly Word[]): { words: Word[]; signs: number } {
  if (topic === null) return { words: [], signs: 0 };
  const wordsFor = (stems: readonly string[]): (Word | undefined)[] =>
    stems.map((stem) => open.find((word) => word.stems.some((own) => areAlike(own, stem)) && isPartOf(word, stems)));
  const whole = [topic, ...slots.wordingsOf(topic)]
    .map((wording) => wordsFor(stemsOf(wording)))
    .filter((words): words is Word[] => words.length > 0 && words.every(Boolean))
    .sort((a, b) => b.length - a.length);
  const words = unique([...(whole[0] ?? []), ...wordsFor(stemsOf(topic)).flatMap((word) => word ?? [])]);
  if (whole[0]) return { words, signs: SURE };
  // A manager is not a package manager.
  const isOwn = ({ senses, need }: Word): boolean =>
    need !== "may" && !(slots.named(topic) && senses.some((sense) => sense.topic));
  return { words, signs: words.some(isOwn) ? WEAK : 0 };
}

function isPartOf({ stems }: Word, whole: readonly string[]): boolean {
  return stems.every((stem) => whole.some((other) => areAlike(stem, other)));
}

export function wordsNaming({ starts }: Question, { to }: Pick<Tie, "to">, open: readonly Word[]): Word[] {
  const start = starts.find(({ entities, text }) => text.length > 1 && entities.some(({ key }) => key === to.key));
  const stems = stemsOf(to.name);
  const words = open.filter((word) => word.stems.length > 0 && word.stems.every((stem) => stems.includes(stem)));
  const isWhole = stems.every((stem) => words.some((word) => word.stems.includes(stem))) && !words.every(isPadding);
  return isWhole || open.some((word) => start && isInside(word, start)) ? words : [];
}

/** The words that the fact's own sentence has too: "What do I drive?" and "I drive a Volvo". */
function sharedWith({ graph, question }: Inquiry, { fact }: Tie, open: readonly Word[]): Word[] {
  const sentence = graph.claimOf(fact)?.sentence ?? "";
  // A sentence can give a fact that it does not speak of, as "my sister" gives a gender.
  if (shareIn(sentence, stemsOf(fact.object.name)) === 0) return [];
  const isAbout = (word: Word): boolean => word.isName && question.starts.some((start) => isInside(word, start));
  return open.filter(
    (word) =>
      word.need !== "may" &&
      word.markers.length === 0 &&
      !word.kin &&
      !isAbout(word) &&
      shareIn(sentence, word.stems) === 1,
  );
}

/** How surely a step that a reader wrote is this one. */
export function agreement(slots: Slots, read: QueryStep, step: Omit<QueryStep, "object">): number {
  if (read.inverse !== step.inverse) return 0;
  if (slotKeyOf(slots, read) === slotKeyOf(slots, step)) return SURE;
  const isOther = slots.named(read.topic ?? "") && slots.named(step.topic ?? "");
  return read.verb !== "kin" && !isOther && shareIn(step.topic ?? "", stemsOf(read.topic ?? "")) > 0 ? WEAK : 0;
}

/** The same for every way to say one slot. The topic "" stands for all of a predicate's topics. */
function slotKeyOf(slots: Slots, { verb, topic }: { verb: QueryStep["verb"]; topic?: string | null }): string {
  if (verb === "colleague") return verb;
  if (verb === "kin") return kinWordOf(topic ?? "")?.kin.replace(/^partner$/, "partner_of") ?? verb;
  const name = topic ?? PREDICATES[verb].defaultTopic;
  // A topic narrows a list: one's tickets are not all that one owns.
  if (!name || PREDICATES[verb].values === "one") return verb;
  const slot = slots.named(topicOf(name), verb);
  if (slot) return takesTopic(slot.predicate) ? `#${slot.name}` : slot.predicate;
  return `#${stemsOf(name).sort().join(" ")}`;
}

function most<Item>(items: readonly Item[], scoreOf: (item: Item, index: number) => number, least: number): Item[] {
  const scores = items.map(scoreOf);
  const top = Math.max(least, ...scores);
  return items.filter((_, index) => scores[index] === top);
}

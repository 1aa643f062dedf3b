import { compareText, groupBy } from "../../collections.js";
import { stemsOf } from "../../english/words.js";
import type { StoredBelief } from "../../graph/index.js";
import { slotKeyOf } from "../../graph/search/index.js";
import { asRecalled, insideRecalled } from "../../reader/recalled.js";
import type { OutrankedBelief } from "../../timeline/index.js";
import type { ReportedFact } from "../facts/report.js";
import type { RankedNote } from "../notes/select.js";
import type { JudgedSentence } from "../notes/staleness.js";
import { isInConflict, type TimeFrame } from "../time-frame.js";
import * as wording from "./lines.js";
import { Budget, tokensOf } from "./tokens.js";

export interface QuotedNote extends RankedNote {
  readonly text: string;
}

/** Each list has its best first. A fact may be both in `profile` and in `facts`. */
export interface Contents {
  readonly profile: readonly ReportedFact[];
  readonly facts: readonly ReportedFact[];
  readonly notes: readonly RankedNote[];
  readonly challengers: readonly (StoredBelief & OutrankedBelief)[];
  readonly withheld: number;
}

/** What fits: the profile in its order, facts best first, notes oldest first. */
export interface Compiled extends Contents {
  readonly context: string;
  readonly notes: readonly QuotedNote[];
}

export interface Brief {
  readonly question: string;
  readonly frame: TimeFrame;
  readonly maxTokens: number;
  readonly isWithoutMeaning: boolean;
}

/** The most of the budget that the profile takes in a recall. */
export const PROFILE_SHARE = 0.3;
/** Facts come before notes, but leave them this share of the budget if they need it. */
const NOTES_SHARE = 0.5;
/** A note that would take more of the budget than this is cut to its sentences that fit the question best. */
const ONE_NOTE_SHARE = 0.3;
const FENCE = tokensOf(asRecalled(""));

export function compileProfile(
  facts: readonly ReportedFact[],
  frame: TimeFrame,
  maxTokens: number,
): Pick<Compiled, "context" | "profile"> {
  const profile = profileWithin(facts, frame, maxTokens - FENCE);
  return { profile, context: fenced(profileLines(profile, frame)) };
}

/** Writes the best of the contents within `maxTokens`. */
export function compile(contents: Contents, { question, frame, maxTokens, isWithoutMeaning }: Brief): Compiled {
  const budget = new Budget(maxTokens - FENCE);
  const profile = profileWithin(contents.profile, frame, maxTokens * PROFILE_SHARE);
  budget.spend(profileLines(profile, frame));
  const remarks = [
    ...(contents.withheld > 0 ? [wording.withheldLine(contents.withheld)] : []),
    ...(isWithoutMeaning ? [wording.WITHOUT_MEANING] : []),
  ].filter((remark) => budget.spend([remark]));
  const heading = wording.factsHeading(frame);
  const factLine = (fact: ReportedFact): string => wording.factLine(fact, frame);
  const noteLine = ({ episode, text }: QuotedNote): string => wording.noteLine(episode, text, frame);

  const others = contents.facts.filter((fact) => !profile.includes(fact));
  const facts = new Set<ReportedFact>();
  const takeFacts = (reserve: number): void => {
    for (const rivals of contestsOf(others, frame).filter(([first]) => !facts.has(first))) {
      const lines = [...(facts.size === 0 ? [heading] : []), ...rivals.map(factLine)];
      if (!budget.spend(lines, facts.size === 0 ? 0 : reserve)) return;
      for (const rival of rivals) facts.add(rival);
    }
  };
  takeFacts(contents.notes.length > 0 ? maxTokens * NOTES_SHARE : 0);

  const stems = stemsOf(question);
  const notes: QuotedNote[] = [];
  for (const note of contents.notes) {
    const opening = notes.length === 0 ? [wording.NOTES_HEADING] : [];
    const fits = (text: string, isFirstSentence: boolean): boolean =>
      budget.allows([...opening, noteLine({ ...note, text })]) &&
      (isFirstSentence || frame.audit || tokensOf(text) <= maxTokens * ONE_NOTE_SHARE);
    const text = quote(note, stems, frame, fits);
    if (text && budget.spend([...opening, noteLine({ ...note, text })])) notes.push({ ...note, text });
  }
  takeFacts(0);
  const challengers = contents.challengers.filter((challenger) => budget.spend([wording.challengerLine(challenger)]));

  notes.sort(inTimeOrder);
  const context = fenced([
    ...profileLines(profile, frame),
    ...(facts.size > 0 ? [heading, ...Array.from(facts, factLine)] : []),
    ...challengers.map(wording.challengerLine),
    ...(notes.length > 0 ? [wording.NOTES_HEADING, ...notes.map(noteLine)] : []),
    ...remarks,
  ]);
  const shown = contents.facts.filter((fact) => facts.has(fact) || profile.includes(fact));
  return { context, profile, facts: shown, notes, challengers, withheld: contents.withheld };
}

/** A context as two: the profile that it leads with, and the rest. */
export function splitAtProfile(context: string): { profile: string; rest: string } {
  const lines = context ? insideRecalled(context).split("\n") : [];
  const end =
    lines[0] === wording.PROFILE_HEADING ? [...lines, ""].findIndex((line, at) => at > 0 && !line.startsWith("- ")) : 0;
  return { profile: fenced(lines.slice(0, end)), rest: fenced(lines.slice(end)) };
}

/** The question has no say in the choice or the order, so that a prompt which starts with the profile is cached. */
function profileWithin(facts: readonly ReportedFact[], frame: TimeFrame, maxTokens: number): ReportedFact[] {
  const budget = new Budget(maxTokens - tokensOf(`${wording.PROFILE_HEADING}\n`));
  const taken = contestsOf(facts, frame).filter((rivals) =>
    budget.spend(rivals.map((fact) => wording.factLine(fact, frame))),
  );
  return [...groupBy(taken.flat(), slotOf).values()].flatMap((slot) => slot.reverse());
}

function profileLines(profile: readonly ReportedFact[], frame: TimeFrame): string[] {
  return profile.length > 0 ? [wording.PROFILE_HEADING, ...profile.map((fact) => wording.factLine(fact, frame))] : [];
}

function fenced(lines: readonly string[]): string {
  return lines.length > 0 ? asRecalled(lines.join("\n")) : "";
}

function slotOf({ fact }: ReportedFact): string {
  return `${fact.subject.key}|${slotKeyOf(fact)}`;
}

/** Values in conflict go in together or not at all. */
function contestsOf(facts: readonly ReportedFact[], frame: TimeFrame): [ReportedFact, ...ReportedFact[]][] {
  return [...groupBy(facts, (one) => (isInConflict(one.fact, frame) ? slotOf(one) : one.fact.id)).values()];
}

/** As much of a note as fits, starting from the sentences that share most words with the question. */
function quote(
  note: RankedNote,
  stems: readonly string[],
  frame: TimeFrame,
  fits: (text: string, isFirstSentence: boolean) => boolean,
): string | undefined {
  const excerptOf = (shown: readonly JudgedSentence[]): string => wording.excerptOf({ ...note, shown }, frame);
  if (fits(excerptOf(note.shown), note.shown.length === 1)) return excerptOf(note.shown);
  const byOverlap = note.shown
    .map((sentence) => ({ sentence, shared: stemsOf(sentence.text).filter((stem) => stems.includes(stem)).length }))
    .sort((a, b) => b.shared - a.shared);
  const taken: JudgedSentence[] = [];
  for (const { sentence } of byOverlap) {
    if (!fits(excerptOf([...taken, sentence]), taken.length === 0)) break;
    taken.push(sentence);
  }
  return taken.length > 0 ? excerptOf(taken) : undefined;
}

function inTimeOrder({ episode: a }: RankedNote, { episode: b }: RankedNote): number {
  return a.eventTime - b.eventTime || a.recordedAt - b.recordedAt || compareText(a.noteId, b.noteId) || a.part - b.part;
}

import { compareText, groupBy } from "../../collections.js";
import { stemsOf } from "../../english/words.js";
import type { StoredBelief } from "../../graph/index.js";
import type { StatedEpisode } from "../../graph/search/index.js";
import { asRecalled } from "../../reader/recalled.js";
import type { OutrankedBelief } from "../../timeline/index.js";
import type { RankedFact } from "../search/walk.js";
import { isInConflict, type TimeFrame } from "../time-frame.js";
import * as wording from "./lines.js";
import type { JudgedSentence } from "./staleness.js";
import { tokensOf } from "./tokens.js";

export interface RankedNote {
  readonly episode: StatedEpisode;
  readonly score: number;
  readonly sentences: readonly JudgedSentence[];
  /** Those of its sentences that may be shown. */
  readonly shown: readonly JudgedSentence[];
}

export interface QuotedNote extends RankedNote {
  readonly text: string;
}

export interface Candidates {
  readonly facts: readonly RankedFact[];
  readonly notes: readonly RankedNote[];
  readonly challengers: readonly (StoredBelief & OutrankedBelief)[];
  readonly withheld: number;
}

/** The candidates that fit: facts best first, notes oldest first. */
export interface Compiled extends Candidates {
  readonly context: string;
  readonly notes: readonly QuotedNote[];
}

export interface Brief {
  readonly question: string;
  readonly frame: TimeFrame;
  readonly maxTokens: number;
  readonly isWithoutMeaning: boolean;
}

/** Facts come first, but leave the notes this share of the budget if they need it. */
const NOTES_SHARE = 0.5;
/** A note that would take more of the budget than this is cut to its sentences that fit the question best. */
const ONE_NOTE_SHARE = 0.3;

/** Writes the best of the candidates, which are given best first, within `maxTokens`. */
export function compile(recalled: Candidates, { question, frame, maxTokens, isWithoutMeaning }: Brief): Compiled {
  const footer = [
    ...(recalled.withheld > 0 ? [wording.withheldLine(recalled.withheld)] : []),
    ...(isWithoutMeaning ? [wording.WITHOUT_MEANING] : []),
  ];
  const budget = new Budget(maxTokens - tokensOf(asRecalled("")));
  const remarks = footer.filter((remark) => budget.spend([remark]));
  const heading = wording.factsHeading(frame);
  const factLine = ({ fact }: RankedFact): string => wording.factLine(fact, frame);
  const noteLine = ({ episode, text }: QuotedNote): string => wording.noteLine(episode, text, frame);

  const facts = new Set<RankedFact>();
  const takeFacts = (reserve: number): void => {
    for (const rivals of contestsOf(recalled.facts, frame).filter(([first]) => !facts.has(first))) {
      const lines = [...(facts.size === 0 ? [heading] : []), ...rivals.map(factLine)];
      if (!budget.spend(lines, facts.size === 0 ? 0 : reserve)) return;
      for (const rival of rivals) facts.add(rival);
    }
  };
  takeFacts(maxTokens * NOTES_SHARE);

  const stems = stemsOf(question);
  const notes: QuotedNote[] = [];
  for (const note of recalled.notes) {
    const opening = notes.length === 0 ? [wording.NOTES_HEADING] : [];
    const fits = (text: string, isFirstSentence: boolean): boolean =>
      budget.allows([...opening, noteLine({ ...note, text })]) &&
      (isFirstSentence || frame.audit || tokensOf(text) <= maxTokens * ONE_NOTE_SHARE);
    const text = quote(note, stems, fits);
    if (text && budget.spend([...opening, noteLine({ ...note, text })])) notes.push({ ...note, text });
  }
  takeFacts(0);
  const challengers = recalled.challengers.filter((challenger) => budget.spend([wording.challengerLine(challenger)]));

  notes.sort(inTimeOrder);
  const lines = [
    ...(facts.size > 0 ? [heading, ...Array.from(facts, factLine)] : []),
    ...challengers.map(wording.challengerLine),
    ...(notes.length > 0 ? [wording.NOTES_HEADING, ...notes.map(noteLine)] : []),
    ...remarks,
  ];
  const context = lines.length > 0 ? asRecalled(lines.join("\n")) : "";
  return { context, facts: [...facts], notes, challengers, withheld: recalled.withheld };
}

class Budget {
  constructor(private left: number) {}

  allows(lines: readonly string[], reserve = 0): boolean {
    return costOf(lines) + reserve <= this.left;
  }

  spend(lines: readonly string[], reserve = 0): boolean {
    if (!this.allows(lines, reserve)) return false;
    this.left -= costOf(lines);
    return true;
  }
}

function costOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + tokensOf(`${line}\n`), 0);
}

/** Values in conflict go in together or not at all. */
function contestsOf(facts: readonly RankedFact[], frame: TimeFrame): [RankedFact, ...RankedFact[]][] {
  const contestOf = ({ fact }: RankedFact): string =>
    isInConflict(fact, frame) ? `${fact.subject.key}|${fact.predicate}|${fact.topic}` : fact.id;
  return [...groupBy(facts, contestOf).values()];
}

/** As much of a note as fits, starting from the sentences that share most words with the question. */
function quote(
  { sentences, shown }: RankedNote,
  stems: readonly string[],
  fits: (text: string, isFirstSentence: boolean) => boolean,
): string | undefined {
  const whole = wording.excerptOf(sentences, shown);
  if (fits(whole, shown.length === 1)) return whole;
  const byOverlap = shown
    .map((sentence) => ({ sentence, shared: stemsOf(sentence.text).filter((stem) => stems.includes(stem)).length }))
    .sort((a, b) => b.shared - a.shared);
  const taken: JudgedSentence[] = [];
  for (const { sentence } of byOverlap) {
    if (!fits(wording.excerptOf(sentences, [...taken, sentence]), taken.length === 0)) break;
    taken.push(sentence);
  }
  return taken.length > 0 ? wording.excerptOf(sentences, taken) : undefined;
}

function inTimeOrder({ episode: a }: RankedNote, { episode: b }: RankedNote): number {
  return a.eventTime - b.eventTime || a.recordedAt - b.recordedAt || compareText(a.noteId, b.noteId) || a.part - b.part;
}

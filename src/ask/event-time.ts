import { PREDICATES } from "../../predicates/index.js";
import { isInside } from "../english/phrases.js";
import { shareIn, stemsOf } from "../english/words.js";
import type { Instant } from "../timeline/index.js";
import { valueDays } from "./dates.js";
import type { Sentence } from "./evidence.js";
import { type Inquiry, lastFact, type Said } from "./inquiry.js";
import { costOf, plansFor } from "./plan.js";
import { blanked, partOf, periodIn, type Question, type Stretch } from "./question.js";

const EVENT_CLAUSE =
  /\b(?:when|while|during|(?:at|by|around) the time(?: of| that| when)?) (?!(?:is|are|was|were|do|does|did|will|has|have|am)\b)((?:(?! wh(?:at|ich|o|ere) )[^,?])+)/i;
/** The share of an event's words that a note must have to be about it. */
const ENOUGH = 0.5;
/** These say that an event took place, and not which event it was. */
const OCCURRING = stemsOf("opened raised filed logged reported created came happened occurred took place");

export interface EventClause extends Stretch {
  readonly words: string;
}

export interface EventTime extends Said {
  readonly at: Instant;
}

/** In "Which plan were they on when the ticket was opened?", all from "when". */
export function eventClauseOf({ text, period }: Pick<Question, "text" | "period">): EventClause | undefined {
  const found = EVENT_CLAUSE.exec(text);
  if (!found?.[1] || (period && /^during/i.test(found[0]))) return undefined;
  const clause = { start: found.index, end: found.index + found[0].length, words: found[1] };
  return /\b(wh(at|o|ere|ich)|how|was|were|did)\b/i.test(blanked(text, [clause])) ? clause : undefined;
}

/** When an event happened: by the fact that it began ("when I moved to Vell"), or else by the note that fits best. */
export async function eventTimeOf(
  inquiry: Inquiry,
  clause: EventClause,
  sentences: readonly Sentence[],
): Promise<EventTime | undefined> {
  const { graph, now } = inquiry;
  const question = { ...partOf(inquiry.question, (part) => isInside(part, clause)), opening: "when", period: null };
  for (const plan of await plansFor({ ...inquiry, question, reading: {} }, undefined)) {
    const { named, ends } = plan.route;
    const [end, other] = named.length > 0 ? named : ends;
    if (!end || other || costOf(plan) > 0) continue;
    const fact = lastFact(end);
    const began =
      named.length > 0 &&
      !PREDICATES[fact.predicate].timeless &&
      (plan.selection === "ended" ? fact.to - 1 : fact.from);
    const at = valueDays(fact)?.from ?? began;
    if (at && at <= now)
      return { at, noteId: fact.noteId, eventTime: fact.statedAt, sentence: graph.claimOf(fact)?.sentence ?? null };
  }
  return fromNotes(clause.words, sentences);
}

function fromNotes(words: string, sentences: readonly Sentence[]): EventTime | undefined {
  const stems = stemsOf(words).filter((stem) => !OCCURRING.includes(stem));
  const numbers = stems.filter((stem) => /\d/.test(stem));
  const fitOf = ({ text, note }: Sentence): number => shareIn(note.text, stems) + shareIn(text, stems);
  const [best] = sentences
    .filter(
      ({ note }) => shareIn(note.text, stems) >= ENOUGH && numbers.every((number) => shareIn(note.text, [number])),
    )
    .sort((a, b) => fitOf(b) - fitOf(a));
  if (!best) return undefined;
  const { eventTime, noteId } = best.note;
  // A note may tell of the event later: "The ticket was opened on 3 May."
  const period = periodIn(best.text, eventTime);
  return {
    noteId,
    eventTime,
    sentence: best.text,
    at: period && period.to <= eventTime && period.from > 0 ? period.from : eventTime,
  };
}

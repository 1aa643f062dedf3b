import { PREDICATES } from "../../predicates/index.js";
import { stemsOf } from "../english/words.js";
import { questionTimeOf } from "../recall/question-time.js";
import type { Instant } from "../timeline/index.js";
import { type Asked, type Stretch, without } from "./asked.js";
import { valueDays } from "./dates.js";
import type { Neighbourhood } from "./neighbourhood.js";
import { type FoundNote, quotesOf, type Said, shareIn } from "./notes.js";
import { lastTie, routesFor } from "./search.js";
import { isTrusted } from "./trust.js";

const EVENT_CLAUSE =
  /\b(?:when|while|during|(?:at|by|around) the time(?: of| that| when)?|on the day(?: of| that)?) (?!(?:is|are|was|were|do|does|did|will|has|have|am)\b)((?:(?! wh(?:at|ich|o|ere) )[^,?])+)/i;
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
export function eventClauseOf(question: string): EventClause | undefined {
  const found = EVENT_CLAUSE.exec(question);
  if (!found?.[1] || (/^during/i.test(found[0]) && questionTimeOf(found[0], 0).period)) return undefined;
  const clause = { start: found.index, end: found.index + found[0].length, words: found[1] };
  const rest = question.slice(0, clause.start) + question.slice(clause.end);
  return /\b(wh(at|o|ere|ich)|how|was|were|did)\b/i.test(rest) ? clause : undefined;
}

/** When an event happened: by the fact that it began ("when I moved to Vell"), or else by the note that fits best. */
export async function eventTimeOf(
  asked: Asked,
  clause: EventClause,
  notes: readonly FoundNote[],
  around: Neighbourhood,
): Promise<EventTime | undefined> {
  const event = without(without(asked, { start: 0, end: clause.start }), { start: clause.end, end: asked.text.length });
  const isEnding = /\b(left|quit|stopped|ended|sold|cancell?ed)\b/i.test(clause.words);
  for (const route of await routesFor(event, [], around)) {
    const [end] = route.named.length > 0 ? route.named : route.ends.toReversed();
    if (!end || !isTrusted(event, route)) continue;
    const { fact } = lastTie(end);
    const began =
      route.named.length > 0 && !PREDICATES[fact.predicate].timeless && (isEnding ? fact.to - 1 : fact.from);
    const at = valueDays(fact)?.from ?? began;
    if (at && at <= around.view.asOf)
      return { at, noteId: fact.noteId, eventTime: fact.statedAt, sentence: around.claimOf(fact)?.sentence ?? null };
  }
  return fromNotes(clause.words, notes);
}

function fromNotes(words: string, notes: readonly FoundNote[]): EventTime | undefined {
  const stems = stemsOf(words).filter((stem) => !OCCURRING.includes(stem));
  const numbers = stems.filter((stem) => /\d/.test(stem));
  const [best] = quotesOf(notes)
    .map((quote) => ({ ...quote, share: shareIn(quote.note.text, stems) + shareIn(quote.sentence, stems) }))
    .filter(({ note }) => shareIn(note.text, stems) >= ENOUGH)
    .filter(({ note }) => numbers.every((number) => shareIn(note.text, [number]) > 0))
    .sort((a, b) => b.share - a.share || b.note.score - a.note.score);
  if (!best) return undefined;
  const { eventTime, noteId } = best.note;
  // A note may tell of the event later: "The ticket was opened on 3 May."
  const { period } = questionTimeOf(best.sentence, eventTime);
  return {
    noteId,
    eventTime,
    sentence: best.sentence,
    at: period && period.to <= eventTime && period.from > 0 ? period.from : eventTime,
  };
}

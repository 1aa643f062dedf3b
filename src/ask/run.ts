import { isInside } from "../english/phrases.js";
import { cite } from "../recall/context/lines.js";
import { dayOf } from "../timeline/index.js";
import { compare, isChoice, isComparison } from "./compare.js";
import { eventClauseOf, eventTimeOf } from "./event-time.js";
import type { Sentence } from "./evidence.js";
import type { Inquiry, Outcome } from "./inquiry.js";
import { lookUp } from "./look-up.js";
import { has, partOf } from "./question.js";
import { relate } from "./relation.js";
import { sentences } from "./voice.js";

/** Runs the query that fits a question best. Undefined if none fits, or if it finds nothing. */
export async function runQuery(inquiry: Inquiry, found: readonly Sentence[]): Promise<Outcome | undefined> {
  const { question, reading } = inquiry;
  if (has(question.words, "reason")) return undefined;
  const outcome = (await relate(inquiry)) ?? (isComparison(inquiry) ? await compare(inquiry) : undefined);
  if (outcome || isChoice(question)) return outcome;

  const clause = eventClauseOf(question);
  if (!clause) {
    // The reader saw a time in words that the calendar does not know.
    const isUndated =
      !question.period && question.isPast && reading.query?.when && reading.query.selection === "holding";
    return isUndated ? undefined : lookUp(inquiry);
  }
  const event = await eventTimeOf(inquiry, clause, found);
  if (!event) return undefined;
  const rest = partOf(question, (part) => !isInside(part, clause));
  const opening = rest.opening === "when" ? "" : rest.opening;
  const then = await lookUp({
    ...inquiry,
    question: { ...rest, opening, period: { from: event.at, to: event.at + 1 } },
  });
  return (
    then && { ...then, event, text: sentences(then.text, `The time is taken as ${dayOf(event.at)} ${cite(event)}`) }
  );
}

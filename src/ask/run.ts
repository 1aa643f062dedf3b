import type { Query } from "../reader/questions/query.js";
import { cite } from "../recall/context/lines.js";
import { questionTimeOf } from "../recall/question-time.js";
import type { View } from "../relations/index.js";
import { contains, dayOf, type Period } from "../timeline/index.js";
import { sentences, Voice } from "./answer-text.js";
import { type Asked, blanked, without } from "./asked.js";
import { compare, isComparison } from "./compare.js";
import { eventClauseOf, eventTimeOf } from "./event-time.js";
import type { Finding, Inquiry } from "./finding.js";
import { isOpenEnded, isSeveral } from "./form.js";
import { laterNoteOn } from "./later-note.js";
import { lookUp } from "./look-up.js";
import { Neighbourhood } from "./neighbourhood.js";
import type { FoundNote, Said } from "./notes.js";
import { isAboutRelation, relate } from "./relation.js";

const ASKS_MANNER = /^how (?!(many|much|long|old|often|tall|big)\b)/i;

export interface Evidence {
  /** What `recall` found for the question, and for the event that the question dates itself by. */
  readonly notes: readonly FoundNote[];
  readonly eventNotes: readonly FoundNote[];
}

export interface Conclusion extends Finding {
  /** Notes that it rests on, beside those of its facts. */
  readonly quotes: readonly Said[];
  readonly isUncertain: boolean;
}

/** Runs the query that fits a question best. Undefined if none fits, or if it finds nothing. */
export async function runQuery(
  view: View,
  asked: Asked,
  read: Query | undefined,
  { notes, eventNotes }: Evidence,
): Promise<Conclusion | undefined> {
  if (isOpenEnded(asked.text) || isSeveral(asked.text)) return undefined;
  const now = view.asOf;
  const inquiryAt = (asOf: number, about = asked): Inquiry => {
    const around = new Neighbourhood({ ...view, asOf });
    return { asked: about, read, around, now, voice: new Voice(asked.you, now, around) };
  };
  const present = inquiryAt(now);
  const concluded = (finding: Finding | undefined, quotes: Said[] = []): Conclusion | undefined =>
    finding && { ...finding, quotes, isUncertain: finding.results.some(({ assumes }) => assumes) };

  const relation = isAboutRelation(present) && (await relate(present));
  if (relation) return concluded(relation);
  if (isComparison(present)) return concluded(await compare(present));
  if (!read && ASKS_MANNER.test(asked.text)) return undefined;

  const clause = eventClauseOf(asked.text);
  if (clause) {
    const event = await eventTimeOf(asked, clause, eventNotes, present.around);
    const finding =
      event && (await lookUp(inquiryAt(event.at, without(asked, clause)), { from: event.at, to: event.at + 1 }));
    if (!finding) return undefined;
    const text = sentences(finding.text, `The time is taken as ${dayOf(event.at)} ${cite(event)}`);
    return concluded({ ...finding, text }, [event]);
  }

  const period = periodOf(asked, now);
  const inquiry =
    !period || contains(period, now) ? present : inquiryAt(period.to <= now ? period.to - 1 : period.from);
  const finding = await lookUp(inquiry, period);
  const later = finding && (await laterNoteOn(inquiry, finding, notes));
  if (!later) return concluded(finding);
  const values = later.replaces ? [] : finding.values;
  return { ...finding, text: later.text, values, quotes: [later], isUncertain: true };
}

/** Names are blanked out first, so that a title such as "Summer of 1969" sets no time. */
function periodOf({ text, starts }: Asked, now: number): Period | null {
  const names = starts.filter((start) => start.isSure && /\p{Lu}.* /u.test(start.text));
  return questionTimeOf(blanked(text, names), now).period;
}

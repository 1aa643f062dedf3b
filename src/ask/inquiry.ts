import type { Slots } from "../english/slots.js";
import type { StoredFact } from "../graph/index.js";
import type { Query, QuestionReading } from "../reader/questions/query.js";
import type { Reached, Tie } from "../relations/index.js";
import type { Instant } from "../timeline/index.js";
import type { Graph } from "./graph.js";
import type { Question } from "./question.js";
import type { Voice } from "./voice.js";

/** What a query is found and run with. */
export interface Inquiry {
  readonly question: Question;
  readonly reading: QuestionReading;
  readonly graph: Graph;
  readonly slots: Slots;
  readonly voice: Voice;
  /** The time that the question is asked at. */
  readonly now: Instant;
}

/** Where something was said. A claim is one. */
export interface Said {
  readonly noteId: string;
  readonly eventTime: Instant;
  readonly sentence: string | null;
}

/** What a query came to. */
export interface Outcome {
  /** As it was run, which may not be as it was read. */
  readonly query: Query;
  readonly text: string;
  readonly values: readonly string[];
  readonly results: readonly Reached[];
  /** The time that the results are given for. */
  readonly at: Instant;
  /** The question's words that the query takes no account of. */
  readonly ignored: readonly string[];
  /** The facts show that the question cannot be answered. */
  readonly isUnknown?: true;
  /** The note that dates the event by which the question is dated. */
  readonly event?: Said;
}

export function lastTie({ path }: Reached): Tie {
  const tie = path.at(-1);
  if (!tie) throw new TypeError("A result has at least one step.");
  return tie;
}

export function lastFact(reached: Reached): StoredFact {
  return lastTie(reached).fact;
}

/** The last instant of a period that is over, the first of one to come, and otherwise the present. */
export function timeAskedAbout({ question: { period }, now }: Pick<Inquiry, "question" | "now">): Instant {
  return period ? Math.min(period.to - 1, Math.max(period.from, now)) : now;
}

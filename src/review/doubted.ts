import { activationOf } from "../activation.js";
import { pagesOf } from "../derive/parts.js";
import { clauseOf } from "../english/clauses.js";
import type { StoredFact } from "../graph/index.js";
import { frameAt } from "../recall/time-frame.js";
import type { ScopeContext } from "../scope/context.js";
import { dayOf, MINUTE } from "../timeline/index.js";
import type { Concern } from "./concern.js";
import { excerptOf, type Survey } from "./concerns.js";

const SCORE = 0.8;
/** Each takes a search of the notes, so only the facts that are most in use are checked. */
const MOST_CHECKED = 1000;

/** The facts that a later sentence may have changed, as `recall` would mark them without a question. */
export async function doubted(
  context: ScopeContext,
  { facts, now }: Survey<StoredFact>,
  signal?: AbortSignal,
): Promise<Concern<StoredFact>[]> {
  const { doubtsOn } = await import("../recall/doubt/doubts.js");
  const checked = facts
    .filter(({ to }) => to > now)
    .sort((a, b) => activationOf(b, now) - activationOf(a, now))
    .slice(0, MOST_CHECKED);
  const concerns: Concern<StoredFact>[] = [];
  for (const page of pagesOf(checked)) {
    const doubts = await context.read((tx) => doubtsOn(tx, page, frameAt(now)), signal);
    for (const fact of page) {
      const doubt = doubts.get(fact.id);
      if (!doubt) continue;
      const day = dayOf(doubt.eventTime + doubt.utcOffset * MINUTE);
      const reason = `A later note, of ${day}, says "${excerptOf(doubt.sentence)}"`;
      const question = `Is it still true that ${clauseOf(fact)}?`;
      concerns.push({ kind: "doubted", score: SCORE, reason, question, facts: [fact], noteId: doubt.noteId });
    }
  }
  return concerns;
}

import type { StoredFact } from "../graph/index.js";
import { type Fact, factOf } from "../scope/facts.js";
import type { Alias, Instant } from "../timeline/index.js";
import type { Concern, ReviewKind } from "./concern.js";

export interface ReviewItem {
  kind: ReviewKind;
  /** From 0 to 1: roughly, the chance that something is wrong. */
  score: number;
  reason: string;
  /** For an agent to ask the user. */
  question: string;
  /** The facts in doubt. Pass one's id to `confirm` or `retract`. */
  facts: Fact[];
  /** Pass it to `alias` to mend a duplicate. */
  alias?: { kind: Alias["kind"]; from: string; to: string };
  /** The name that is ambiguous. */
  name?: string;
  /** The claim that makes the challenge. */
  claimId?: string;
  /** Whom an ambiguous name could stand for. Pass the right one to `alias` as `to`. */
  candidates?: { name: string; key: string }[];
  /** The note that failed, made the challenge or raised the doubt. */
  noteId?: string;
}

export function reviewItemOf({ score, facts, alias, ...rest }: Concern<StoredFact>, now: Instant): ReviewItem {
  return {
    ...rest,
    score: Math.round(score * 100) / 100,
    facts: facts.map((fact) => factOf(fact, now)),
    ...(alias && { alias: { kind: alias.kind, from: alias.from.name, to: alias.to.name } }),
  };
}

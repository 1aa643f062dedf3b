import type { Query, QueryPath } from "../reader/questions/query.js";
import type { Reached } from "../relations/index.js";
import type { Instant } from "../timeline/index.js";
import type { Voice } from "./answer-text.js";
import type { Asked } from "./asked.js";
import type { Neighbourhood } from "./neighbourhood.js";
import type { Route } from "./search.js";

/** What a query is run with. */
export interface Inquiry {
  readonly asked: Asked;
  /** What the model made of the question. */
  readonly read: Query | undefined;
  readonly around: Neighbourhood;
  readonly voice: Voice;
  /** The time that the question is asked at. */
  readonly now: Instant;
}

/** What a query came to. */
export interface Finding {
  /** As it was run, which may not be as it was read. */
  readonly query: Query;
  readonly text: string;
  readonly values: readonly string[];
  readonly results: readonly Reached[];
  readonly isInConflict?: boolean;
  /** There if the answer is a present value, which a later note could have changed. */
  readonly route?: Route;
}

export function pathOf({ start, steps }: Route): QueryPath {
  return { start: start.text, steps };
}

import type { Alias, Term } from "../timeline/index.js";

export type Join = Pick<Alias, "kind" | "from" | "to">;

/** What one rule makes of the claims: of the automatic aliases that it `governs`, exactly `joins` should be in force. */
export interface Ruling {
  governs(alias: Alias): boolean;
  readonly joins: readonly Join[];
}

/** A name that was not joined, because it could be any of several. */
export interface Ambiguity {
  readonly name: Term;
  readonly candidates: readonly Term[];
}

import type { ScopeTransaction } from "../graph/index.js";
import type { ScopeContext } from "../scope/context.js";
import { instantOf } from "../scope/fields.js";
import type { Reached, View } from "./index.js";

export function viewOf(tx: ScopeTransaction, query: { asOf?: string; knownAt?: string }): View {
  const knownAt = instantOf(query.knownAt);
  return { tx, knownAt, asOf: instantOf(query.asOf) ?? knownAt ?? tx.now };
}

/** A fact that answers something has been used, which keeps it from fading. A look at past beliefs is no use. */
export function countUses({ runtime, scope }: ScopeContext, { knownAt }: View, results: readonly Reached[]): void {
  const facts = results.flatMap(({ path }) => path.map(({ fact }) => fact));
  if (knownAt === undefined) runtime.uses.count(scope, [...new Set(facts)]);
}

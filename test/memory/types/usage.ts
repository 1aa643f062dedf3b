import type { Factline, Memory, Receipt } from "../../../src/index.js";

// Only compiled. Each line under `@ts-expect-error` must be refused, and every other line accepted.
export async function usage(
  factline: Factline,
  memory: Memory,
  receipt: Receipt,
  signal: AbortSignal,
): Promise<unknown> {
  const claim = { subject: "Edda", predicate: "located_in", object: "Vell" } as const;
  await memory.assert({ ...claim, eventTime: new Date(), validTo: "2030-01-01", signal });
  await memory.assert([claim, { subject: { name: "Ann", key: "2" }, predicate: "has_attribute", object: 7 }], {
    signal,
  });
  await memory.remember({ text: "Edda is in Vell.", claims: [claim], source: "document", signal });

  // @ts-expect-error a 25th predicate
  await memory.assert({ ...claim, predicate: "adores" });
  // @ts-expect-error nor in a look-up
  await memory.current({ predicate: "adores" });
  // @ts-expect-error a claim has a subject
  await memory.assert({ predicate: "likes", object: "fennel" });
  // @ts-expect-error a source is one of the five ranks
  await memory.remember({ text: "Hello.", source: "billing export" });
  // @ts-expect-error a time is a Date or text
  await memory.current({ asOf: 1735689600 });
  // @ts-expect-error a misspelt field
  await memory.assert({ ...claim, validfrom: "2025-01-01" });
  // @ts-expect-error a note has text
  await memory.remember({ speaker: "Edda" });
  // @ts-expect-error history has no asOf
  await memory.history({ asOf: "2025-01-01" });
  // @ts-expect-error a scope has an id
  factline.scope();
  // @ts-expect-error there is no call without a scope
  await factline.current({ subject: "Calla" });
  // @ts-expect-error a handle keeps its scope
  memory.scope = "south";
  // @ts-expect-error a rejected claim has no subject
  return receipt.claims.map(({ subject }) => subject);
}

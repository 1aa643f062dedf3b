import { PREDICATES } from "../index.js";
import { plainName } from "./columns.js";
import { type Entry, type Item, isItem } from "./entry.js";

const BATCH = 500;
const MOST_WAITING = 10_000;

export type ClaimItem = Extract<Item, { kind: "claim" }>;

/** Typed claims for one scope, to be written together. */
export interface Batch {
  kind: "batch";
  scope: string;
  about?: string;
  items: ClaimItem[];
}

/** Gathers each scope's typed claims, and lets everything else through. Within a scope the order is kept. */
export async function* batched(entries: AsyncIterable<Entry>): AsyncGenerator<Exclude<Entry, ClaimItem> | Batch> {
  const open = new Map<string, Batch & { undated: Set<string> }>();
  let waiting = 0;
  function* release(...scopes: string[]): Generator<Batch> {
    for (const batch of scopes.flatMap((scope) => open.get(scope) ?? [])) {
      open.delete(batch.scope);
      waiting -= batch.items.length;
      yield batch;
    }
  }

  for await (const entry of entries) {
    if (entry.kind !== "claim") {
      if (isItem(entry)) yield* release(entry.scope);
      yield entry;
      continue;
    }
    const { scope, about } = entry;
    const slot = entry.claim.eventTime === undefined ? slotOf(entry) : undefined;
    const earlier = open.get(scope);
    // Undated claims in one batch share its time. Two in one slot would tie, where the later row should win.
    if (earlier && (earlier.about !== about || (slot && earlier.undated.has(slot)))) yield* release(scope);

    const batch = open.get(scope) ?? { kind: "batch", scope, about, items: [], undated: new Set() };
    open.set(scope, batch);
    batch.items.push(entry);
    if (slot) batch.undated.add(slot);
    waiting++;
    if (batch.items.length === BATCH) yield* release(scope);
    if (waiting === MOST_WAITING) yield* release(...open.keys());
  }
  yield* release(...open.keys());
}

function slotOf({ claim: { subject, predicate, topic, object } }: ClaimItem): string {
  const { values, manyWithoutTopic } = PREDICATES[predicate];
  const hasRivals = values !== "many" && (Boolean(topic) || !manyWithoutTopic);
  return plainName(JSON.stringify(hasRivals ? [subject, predicate, topic ?? ""] : [subject, object]));
}

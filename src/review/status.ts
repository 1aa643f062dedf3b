import type { Predicate } from "../../predicates/index.js";
import { activationOf } from "../activation.js";
import { groupBy } from "../collections.js";
import { countEpisodeUsage, countFacts, countLog, type FactCount, mostUsedFacts } from "../graph/index.js";
import type { ScopeContext } from "../scope/context.js";
import { type Fact, factOf } from "../scope/facts.js";
import { DAY, FACT_STATUSES, type FactStatus, isoOf } from "../timeline/index.js";
import { doubtsIn } from "./concerns.js";
import { survey } from "./survey.js";

const AGE_LIMITS = [1, 7, 30, 91, 365].map((days) => days * DAY);
export const AGES = ["day", "week", "month", "quarter", "year", "older"] as const;
const MOST_USED = 5;
/** In a larger scope, `stale` is estimated from a sample of subjects with about this many facts. */
const SAMPLE = 20_000;

/** How many fall within the last day, within the last week but not that day, and so on. */
export type ByAge = Record<(typeof AGES)[number], number>;

export interface Status {
  scope: string;
  notes: { read: number; pending: number; failed: number };
  episodes: number;
  awaitingEmbedding: number;
  /** When the note that has waited longest to be read was stored. */
  pendingSince: string | null;
  entities: number;
  claims: number;
  facts: Record<FactStatus, number>;
  predicates: Partial<Record<Predicate, Record<FactStatus, number>>>;
  archived: { facts: number; episodes: number };
  folded: number;
  /** Current facts, by when they were last stated. */
  ages: ByAge;
  usage: {
    uses: { facts: number; episodes: number };
    /** Current facts, by when they were last used. */
    lastUsed: ByAge & { never: number };
    mostUsed: { fact: Fact; uses: number; activation: number }[];
  };
  /** The facts that `review` lists as unconfirmed or as left behind by a neighbour, and their share of current ones. */
  stale: { facts: number; share: number; estimated: boolean };
  /** The first 100 notes that could not be read. `retryAt` is null for one that has been given up. */
  failures: { noteId: string; text: string; error: string; attempts: number; retryAt: string | null }[];
  /** What only `work({ retry: true })` tries again. The notes are among the failed ones. */
  givenUp: { notes: number; embeddings: number };
}

export async function statusOf(context: ScopeContext, signal?: AbortSignal): Promise<Status> {
  await context.runtime.uses.flush();
  const { now, log, counts, episodes, mostUsed } = await context.read(
    async (tx) => ({
      now: tx.now,
      log: await countLog(tx),
      counts: await countFacts(tx, AGE_LIMITS),
      episodes: await countEpisodeUsage(tx),
      mostUsed: await mostUsedFacts(tx, MOST_USED),
    }),
    signal,
  );
  const { read, pending, failed, failures, ...sizes } = log;
  const current = counts.filter(({ status }) => status === "current");
  const predicates = [...groupBy(counts, ({ predicate }) => predicate)].map(([name, own]) => [name, byStatus(own)]);
  return {
    scope: context.scope,
    notes: { read, pending, failed },
    ...sizes,
    failures: failures.map(({ dueAt, ...failure }) => ({ ...failure, retryAt: dueAt === null ? null : isoOf(dueAt) })),
    pendingSince: episodes.pendingSince === null ? null : isoOf(episodes.pendingSince),
    facts: byStatus(counts),
    predicates: Object.fromEntries(predicates),
    archived: { facts: total(counts.filter(({ archived }) => archived)), episodes: episodes.archived },
    folded: episodes.folded,
    ages: byAge(current, "statedAge"),
    usage: {
      uses: { facts: counts.reduce((sum, { uses }) => sum + uses, 0), episodes: episodes.uses },
      lastUsed: { ...byAge(current, "usedAge"), never: total(current.filter(({ usedAge }) => usedAge === null)) },
      mostUsed: mostUsed.map((fact) => ({
        fact: factOf(fact, now),
        uses: fact.usage?.uses ?? 0,
        activation: rounded(activationOf(fact, now)),
      })),
    },
    stale: await staleness(context, total(counts), total(current), signal),
  };
}

async function staleness(
  context: ScopeContext,
  all: number,
  current: number,
  signal?: AbortSignal,
): Promise<Status["stale"]> {
  if (current === 0) return { facts: 0, share: 0, estimated: false };
  const every = Math.ceil(all / SAMPLE);
  const { facts, now } = await survey(context, signal, every);
  const stale = doubtsIn(facts, now).filter(({ kind }) => kind !== "low_confidence").length;
  const scaled = Math.min(current, Math.round((stale * all) / Math.max(1, facts.length)));
  return { facts: scaled, share: rounded(scaled / current), estimated: every > 1 };
}

function total(counts: readonly FactCount[]): number {
  return counts.reduce((sum, { count }) => sum + count, 0);
}

function byStatus(counts: readonly FactCount[]): Record<FactStatus, number> {
  const entries = FACT_STATUSES.map((status) => [status, total(counts.filter((row) => row.status === status))]);
  return Object.fromEntries(entries);
}

function byAge(counts: readonly FactCount[], age: "statedAge" | "usedAge"): ByAge {
  return Object.fromEntries(
    AGES.map((name, index) => [name, total(counts.filter((row) => row[age] === index))]),
  ) as ByAge;
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100 || 0;
}

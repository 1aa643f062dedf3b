import { groupBy } from "../../src/collections.js";
import { type Challenger, type Fact, Factline, LIMITS, type Memory } from "../../src/index.js";
import {
  type Belief,
  type Claim,
  contains,
  type Instant,
  isFact,
  isKnown,
  isoOf,
  NEVER,
  RANKS,
  termOf,
  timeline,
} from "../../src/timeline/index.js";
import { takesValue } from "../../src/write/claim-input.js";
import type { Entry, Ledger } from "./ledger.js";
import type { DoomedNeo4j } from "./neo4j.js";
import type { Note } from "./workload.js";

const PAST_MOMENTS = 3;

/** What the graph has of one note. */
interface Stored {
  origin: string;
  noteId: string;
  state: string;
  isEmbedded: boolean;
  isRetracted: boolean;
  claims: { recordedAt: Instant; retractedAt: Instant | null }[];
}

const STORED = `MATCH (e:Episode)
  RETURN e.origin AS origin, e.noteId AS noteId, e.state AS state, e.retractedAt IS NOT NULL AS isRetracted,
    e.text IS NULL OR e.embedding IS NOT NULL AS isEmbedded,
    [(c:Claim)-[:STATED_IN]->(e) | c {.recordedAt, .retractedAt}] AS claims`;

/**
 * Compares the graph with the ledger. The graph is trusted for two things alone: record times, and whether a write
 * that got no answer landed. Returns how many of those did.
 */
export async function check(neo4j: DoomedNeo4j, ledger: Ledger): Promise<{ unanswered: number; landed: number }> {
  const stored = groupBy(await neo4j.query<Stored>(STORED), ({ origin }) => origin);
  for (const entry of ledger.entries) checkNote(entry, stored.get(entry.note.tag) ?? [], ledger);

  const factline = await Factline.open({ neo4j: neo4j.settings });
  try {
    for (const [scope, entries] of groupBy(ledger.entries, ({ note }) => note.scope)) {
      const log = entries.flatMap(({ note }) => {
        const { noteId = "", claims: [times] = [] } = stored.get(note.tag)?.[0] ?? {};
        return times ? [{ ...times, claims: claimsOf(note, noteId) }] : [];
      });
      const past = Array.from({ length: PAST_MOMENTS }, (_, index) =>
        Math.floor((log.length * (index + 0.5)) / PAST_MOMENTS),
      );
      for (const knownAt of [undefined, ...past.map((index) => log[index]?.recordedAt)]) {
        const claims = log.filter((entry) => isKnown(entry, knownAt)).flatMap(({ claims }) => claims);
        await compare(factline.scope(scope), knownAt, timeline(scope, claims).beliefs, ledger);
      }
    }
  } finally {
    await factline.close();
  }
  const unanswered = ledger.entries.filter(({ write }) => write === "sent");
  return { unanswered: unanswered.length, landed: unanswered.filter(({ note }) => stored.has(note.tag)).length };
}

function checkNote({ note, write, retraction }: Entry, [stored, ...copies]: Stored[], ledger: Ledger): void {
  const detail = `${note.tag} (${note.kind}; write ${write}, retraction ${retraction}): ${JSON.stringify(stored)}`;
  if (!stored) return void (write === "acknowledged" && ledger.violation("lost", detail));
  const { claims, isRetracted } = stored;
  if (copies.length > 0 || claims.length > note.claims.length) ledger.violation("doubled", detail);
  if (isRetracted ? !retraction : retraction === "acknowledged") ledger.violation("lost", detail);

  // A note that is retracted before a worker gets to it has no claims.
  const isComplete = claims.length >= note.claims.length || (isRetracted && claims.length === 0);
  const isSettled = isRetracted || (stored.state === "read" && stored.isEmbedded);
  if (!isComplete || !isSettled || claims.some(({ retractedAt }) => (retractedAt !== null) !== isRetracted))
    ledger.violation("partial", detail);
}

function claimsOf({ tag, eventTime, claims }: Note, noteId: string): Claim[] {
  return claims.map(({ source = "user_statement", stance = "holds", ...claim }, index) => ({
    id: `${tag} ${index}`,
    noteId,
    episodeId: tag,
    subject: termOf(claim.subject),
    predicate: claim.predicate,
    object: termOf(claim.object),
    objectKind: takesValue(claim.predicate) ? "value" : "entity",
    topic: claim.topic ?? null,
    stance,
    source,
    confidence: RANKS[source].confidence,
    eventTime: Date.parse(eventTime),
    utcOffset: 0,
    validFrom: claim.validFrom ? Date.parse(claim.validFrom) : null,
    validTo: claim.validTo ? Date.parse(claim.validTo) : null,
    precision: null,
    ongoing: false,
    alongside: false,
  }));
}

/** Every fact, and the challengers at the time of the middle one. */
async function compare(
  memory: Memory,
  at: Instant | undefined,
  beliefs: readonly Belief[],
  ledger: Ledger,
): Promise<void> {
  const query = { knownAt: at === undefined ? undefined : isoOf(at), limit: LIMITS.pageSize };
  const asOf = beliefs[beliefs.length >> 1]?.from ?? 0;
  const found: (Fact | Challenger)[] = (await memory.current({ ...query, asOf: isoOf(asOf) })).challengers;
  for (let page = await memory.history(query); ; page = await memory.history({ ...query, cursor: page.cursor })) {
    found.push(...page.facts);
    if (!page.cursor) break;
  }

  const balance = new Map<string, number>();
  const add = (amount: number, edge: Omit<Fact, "status" | "previous" | "recordedAt">): void => {
    const { subject, predicate, object, topic, validFrom, validTo, source, confidence, noteId } = edge;
    const line = [subject, predicate, object, topic, validFrom, validTo, source, confidence, noteId].join(" | ");
    balance.set(line, (balance.get(line) ?? 0) + amount);
  };
  for (const edge of found) add(1, edge);
  for (const belief of beliefs.filter((belief) => isFact(belief) || contains(belief, asOf))) {
    const times = { validFrom: isoOf(belief.from), validTo: belief.to === NEVER ? null : isoOf(belief.to) };
    add(-1, { ...belief, ...times, subject: belief.subject.name, object: belief.object.name });
  }
  for (const [line, amount] of balance) {
    if (amount !== 0)
      ledger.violation(
        "wrong",
        `${memory.scope}, known at ${query.knownAt ?? "the end"}, ${amount > 0 ? "has" : "lacks"} ${line}`,
      );
  }
}

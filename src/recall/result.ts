import { isArchived } from "../activation.js";
import { unique } from "../collections.js";
import { type Challenger, challengerOf, type Fact, factOf } from "../scope/facts.js";
import type { Metadata } from "../scope/fields.js";
import { BEGINNING, isoOf, NEVER, type Source } from "../timeline/index.js";
import type { Compiled, QuotedNote } from "./context/compile.js";
import type { ReportedFact } from "./facts/report.js";
import type { Gathered } from "./gather.js";
import type { Signals } from "./notes/rank.js";
import type { Found } from "./notes/search.js";
import type { SentenceStatus } from "./notes/staleness.js";
import { isInConflict, type Standing, standingOf, type TimeFrame } from "./time-frame.js";

/** A later sentence that may have changed a fact, though it gave no claim in that fact's slot. */
export interface FactDoubt {
  noteId: string;
  sentence: string;
  eventTime: string;
}

export interface RecalledFact extends Fact {
  /** At `asOf`, or now. */
  standing: Standing;
  /** Whether a rival value of equal rank and date holds too. */
  conflict: boolean;
  /** The event time of the last note that stated it. */
  statedAt: string;
  /** There if it may have changed since. */
  doubt?: FactDoubt;
}

/** A note, or one part of a long one. */
export interface RecalledEpisode {
  noteId: string;
  /** As the context quotes it: "…" marks sentences that were left out. */
  text: string;
  eventTime: string;
  source: Source;
  origin: string | null;
  speaker: string | null;
  /** There if the note was given any. */
  metadata?: Metadata;
  /** How well it fits the question, beside the others of the same result. */
  score: number;
  archived: boolean;
  /** How many notes that say the same have been folded into it. */
  repeats: number;
  /** With `audit`. */
  sentences?: { text: string; status: SentenceStatus }[];
}

export interface ExplainedNote {
  noteId: string;
  part: number;
  /** The weighted sum of its signals. Null if it was found only as later talk. */
  score: number | null;
  signals: Signals;
  /** The note on whose subject it is later talk. */
  follows?: string;
  outcome: "quoted" | "withheld" | "no room" | "left out";
}

export interface RecallExplanation {
  /** What was searched for by full text, and by meaning. */
  words: string[];
  meaning: string;
  /** The names that were found in the graph. */
  entities: string[];
  period: { from: string | null; to: string | null } | null;
  /** Every note that was ranked, best first. */
  notes: ExplainedNote[];
}

export interface Recall {
  /** For a model's prompt. Empty if nothing was found. */
  context: string;
  /** Those in the context, best first, and then the rest of the profile. */
  facts: RecalledFact[];
  /** Those in the context, oldest first. */
  episodes: RecalledEpisode[];
  /** How many sentences were left out because they are outdated or outranked. */
  withheld: number;
  /** Whether the question was taken to be about the past. */
  historical: boolean;
  /** With `audit`. */
  challengers?: Challenger[];
  /** With `explain`. */
  explain?: RecallExplanation;
  /** There if the embedder or the reranker could not be run. */
  warnings?: string[];
}

export function resultOf(found: Found, gathered: Gathered, compiled: Compiled): Recall {
  const { links, frame } = gathered;
  const asked = [...links.mentions.map(({ entity }) => entity.key), links.self.key];
  return {
    context: compiled.context,
    facts: unique([...compiled.facts, ...compiled.profile]).map((fact) => recalledFactOf(fact, frame, asked)),
    episodes: compiled.notes.map((note) => episodeOf(note, frame)),
    withheld: compiled.withheld,
    historical: frame.historical,
    ...(frame.audit && { challengers: compiled.challengers.map((challenger) => challengerOf(challenger)) }),
    ...(found.query.explain && { explain: explanationOf(found, gathered, compiled.notes) }),
    ...(found.warnings.length > 0 && { warnings: [...found.warnings] }),
  };
}

/** A symmetric fact is turned so that the first of `asked` that is one of its ends is its subject. */
export function recalledFactOf(
  { fact, doubt }: ReportedFact,
  frame: TimeFrame,
  asked: readonly string[],
): RecalledFact {
  const subjectKey = asked.find((key) => key === fact.subject.key || key === fact.object.key);
  return {
    ...factOf(fact, frame.now, subjectKey),
    standing: standingOf(fact, frame),
    conflict: isInConflict(fact, frame),
    statedAt: isoOf(fact.statedAt),
    ...(doubt && { doubt: { noteId: doubt.noteId, sentence: doubt.sentence, eventTime: isoOf(doubt.eventTime) } }),
  };
}

function episodeOf({ episode, text, score, sentences }: QuotedNote, { now, audit }: TimeFrame): RecalledEpisode {
  const { noteId, eventTime, source, origin, speaker, usage, metadata } = episode;
  return {
    ...{ noteId, text, eventTime: isoOf(eventTime), source, origin, speaker, score: rounded(score) },
    ...(metadata !== null && { metadata: JSON.parse(metadata) }),
    archived: isArchived(episode, now),
    repeats: usage?.repeats ?? 0,
    ...(audit && { sentences: sentences.map(({ text, status }) => ({ text, status })) }),
  };
}

export function explanationOf(
  { wording, candidates, laterTalk }: Found,
  { links, frame: { period }, notes, judged }: Gathered,
  quoted: Gathered["notes"],
): RecallExplanation {
  const outcomes = new Map([
    ...judged.map(({ episode }) => [episode.id, "withheld"] as const),
    ...notes.map(({ episode }) => [episode.id, "no room"] as const),
    ...quoted.map(({ episode }) => [episode.id, "quoted"] as const),
  ]);
  return {
    words: [...wording.words, ...wording.asides],
    meaning: wording.inFirstPerson,
    entities: unique(links.mentions.map(({ entity }) => entity.name)),
    period: period && {
      from: period.from === BEGINNING ? null : isoOf(period.from),
      to: period.to === NEVER ? null : isoOf(period.to),
    },
    notes: candidates.map(({ passage: { id, noteId, part }, score, signals }) => {
      const follows = candidates.find(({ passage }) => laterTalk.get(passage.id)?.includes(id))?.passage.noteId;
      return {
        ...{ noteId, part, score: Number.isFinite(score) ? rounded(score) : null, signals: { ...signals } },
        ...(follows !== undefined && { follows }),
        outcome: outcomes.get(id) ?? "left out",
      };
    }),
  };
}

function rounded(score: number): number {
  return Number(score.toFixed(4));
}

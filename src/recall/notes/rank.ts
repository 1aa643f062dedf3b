import { compareText, groupBy } from "../../collections.js";
import type { Passage } from "../../graph/search/index.js";
import { contains, DAY, keyOf, type Period } from "../../timeline/index.js";
import { alikeScoreOf, type Hits, whenTold } from "./hits.js";
import type { Meaning } from "./meaning.js";

/** What speaks for a note, before it is weighted. */
export interface Signals {
  /** Its BM25 score, as a share of the best one. */
  text: number;
  /** How much nearer to the question it is than an ordinary note, in standard deviations. */
  meaning: number;
  /** How well the question that it replies to fits, and the other turns beside it. */
  reply: number;
  neighbours: number;
  /** How well the best note of its conversation fits, or the best part of its document. */
  conversation: number;
  /** 1 if the question asks about its speaker, and if it names its period. */
  speaker: number;
  period: number;
  /** Below 0 if it is very short, or ends in a question. */
  substance: number;
  /** Null if the reranker did not read it. */
  reranker: number | null;
}

export interface Candidate {
  readonly passage: Passage;
  readonly signals: Readonly<Signals>;
  /** In log odds, so only differences mean anything. */
  readonly score: number;
  /** The id of the question that it replies to. */
  readonly repliesTo?: string;
}

/** Fitted by a conditional logit on LoCoMo's dev half, and rounded. */
const WEIGHTS: Readonly<Record<keyof Signals, number>> = {
  text: 2.2,
  meaning: 0.8,
  reply: 0.8,
  neighbours: 0.3,
  conversation: 1.3,
  speaker: 1.4,
  period: 3.5,
  substance: 1,
  reranker: 0.25,
};
const FULL_LENGTH = 100;
/** If more notes fit alike than can be quoted, the latest lead: they may hold an update that gave no fact. */
const LATEST = { count: 3, lead: 0.5 };

interface Asked {
  readonly meaning: Meaning | undefined;
  readonly speakers: readonly string[];
  readonly period: Period | null;
}

/** Best first. */
export function rank({ passages, byText, turns }: Hits, { meaning, speakers, period }: Asked): Candidate[] {
  const texts = new Map(byText.map(({ id, score }) => [id, score / (byText[0]?.score ?? score)]));
  const own = new Map(
    passages.map((passage) => {
      const [text, nearness] = [texts.get(passage.id) ?? 0, meaning?.nearness(passage.vector) ?? 0];
      return [passage.id, { passage, text, nearness, fit: Math.max(0, 3 * text + nearness) / 2 }];
    }),
  );
  const conversations = groupBy(own.values(), ({ passage }) => conversationOf(passage));
  const fitOf = (id: string | undefined): number => own.get(id ?? "")?.fit ?? 0;

  const candidates = [...own.values()].map(({ passage, text, nearness }) => {
    const prompt = own.get(turns.find(({ after }) => after[0] === passage.id)?.id ?? "")?.passage;
    const repliesTo = prompt && isReply(passage, prompt) ? prompt.id : undefined;
    const beside = turns.filter(({ before, after }) => before[0] === passage.id || after[1] === passage.id);
    const signals = {
      text,
      meaning: nearness,
      reply: fitOf(repliesTo),
      neighbours: beside.reduce((sum, { id }) => sum + fitOf(id), 0),
      conversation: Math.max(...(conversations.get(conversationOf(passage)) ?? []).map(({ fit }) => fit)),
      speaker: Number(speakers.includes(keyOf(passage.speaker ?? ""))),
      period: Number(period !== null && contains(whenTold(period), passage.eventTime)),
      substance: substanceOf(passage.text),
      reranker: null,
    };
    return { passage, signals, repliesTo, score: scoreOf(signals, 0) };
  });
  return candidates.sort(bestFirst);
}

/** Blends in the reranker's scores of the first candidates. The rest are taken to be as poor as the poorest of those. */
export function reranked(candidates: readonly Candidate[], scores: readonly number[]): Candidate[] {
  return candidates
    .map((candidate, index) => {
      const signals = { ...candidate.signals, reranker: scores[index] ?? null };
      return { ...candidate, signals, score: scoreOf(signals, Math.min(0, ...scores)) };
    })
    .sort(bestFirst);
}

export function latestOfAlikeFirst(candidates: readonly Candidate[], { byText }: Hits, limit: number): Candidate[] {
  const alike = byText.filter(({ score }) => score >= alikeScoreOf(byText));
  if (alike.length <= limit) return [...candidates];
  const ids = alike.sort((a, b) => b.eventTime - a.eventTime).map(({ id }) => id);
  const best = candidates.find(({ passage }) => ids.includes(passage.id))?.score ?? 0;
  const latest = ids.slice(0, LATEST.count);
  return candidates
    .map((one) => (latest.includes(one.passage.id) ? { ...one, score: best + LATEST.lead } : one))
    .sort(bestFirst);
}

/** A thread can run for years, so each of its days counts as a conversation. */
export function conversationOf({ conversation, noteId, eventTime }: Passage): string {
  return conversation === null ? `note ${noteId}` : `${Math.floor(eventTime / DAY)} ${conversation}`;
}

export function endsInQuestion(text: string): boolean {
  return /[?？]\s*$/.test(text);
}

function isReply(turn: Passage, prompt: Passage): boolean {
  return endsInQuestion(prompt.text) && (turn.speaker === null || turn.speaker !== prompt.speaker);
}

function substanceOf(text: string): number {
  return 0.75 * Math.log(Math.min(1, text.length / FULL_LENGTH)) - Number(endsInQuestion(text));
}

function scoreOf(signals: Signals, unread: number): number {
  const names = Object.keys(WEIGHTS) as (keyof Signals)[];
  return names.reduce((sum, name) => sum + WEIGHTS[name] * (signals[name] ?? unread), 0);
}

function bestFirst(a: Candidate, b: Candidate): number {
  const [one, other] = [a.passage, b.passage];
  return b.score - a.score || other.eventTime - one.eventTime || compareText(one.noteId, other.noteId);
}

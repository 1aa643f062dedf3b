import { createHash } from "node:crypto";
import { join } from "node:path";
import { hashOf } from "../../src/hash.js";
import type { NoteInput } from "../../src/index.js";
import { readJsonLines } from "../support/rig.js";

export interface Question {
  q: string;
  gold: string[];
}

/** A short history in which one thing changes. */
export interface Chain {
  id: string;
  slot: string;
  kind: "replaces" | "adds";
  speaker: string;
  about?: string;
  sessions: { date: string; turns: string[] }[];
  values: { value: string; date: string; span: string }[];
  now: Question;
  then: Question;
  premise: { q: string };
}

export type Turn = NoteInput & { noteId: string; eventTime: string };

interface OtherTalk {
  question_id: string;
  question_type: string;
  sessions: { turns: { role: string; content: string }[] }[];
}

const MINUTE = 60_000;

export function readChains(data: string): Chain[] {
  return readJsonLines<Chain>(join(data, "chains", "chains.jsonl"));
}

/** The same `count` user turns for every chain, from the half of LongMemEval that no reader was trained on. */
export function readOtherTurns(data: string, count: number): string[] {
  if (count === 0) return [];
  const isUntrained = (id: string): boolean => createHash("sha256").update(id).digest().readUInt32BE() % 2 === 1;
  const turns = readJsonLines<OtherTalk>(join(data, "longmemeval", "evidence_turns_all.jsonl"))
    .filter(({ question_id }) => isUntrained(question_id))
    .flatMap(({ sessions }) => sessions.flatMap((session) => session.turns))
    .flatMap(({ role, content }) => (role === "user" ? content : []));
  return [...new Set(turns)].sort((a, b) => hashOf(a).localeCompare(hashOf(b))).slice(0, count);
}

/** The chain's turns, with the others spread evenly over its dates, oldest first. */
export function turnsOf({ sessions, speaker }: Chain, others: readonly string[]): Turn[] {
  const turn = (text: string, noteId: string, conversation: string, time: number): Turn => ({
    ...{ text, noteId, conversation, speaker },
    eventTime: new Date(time).toISOString(),
  });
  const noons = sessions.map(({ date }) => Date.parse(`${date}T12:00Z`));
  const [first, last] = [Math.min(...noons), Math.max(...noons)];
  const own = sessions.flatMap(({ turns }, session) =>
    turns.map((text, index) => turn(text, `s${session}t${index}`, `s${session}`, noons[session] + index * MINUTE)),
  );
  const spread = others.map((text, index) =>
    turn(text, `other${index}`, `other${index}`, first + Math.round(((index + 0.5) / others.length) * (last - first))),
  );
  return [...own, ...spread].sort((a, b) => a.eventTime.localeCompare(b.eventTime));
}

import { compareText } from "../../src/collections.js";
import { hashOf } from "../../src/hash.js";
import type { NoteInput } from "../../src/index.js";
import type { Half } from "../support/rig.js";

export interface Selection {
  readonly data: string;
  readonly half: Half;
}

export interface Question {
  readonly id: string;
  readonly question: string;
  /** Any one of them is right. */
  readonly answers: readonly string[];
  /** Values that held at another time. A reply that gives one is wrong, even beside the right one. */
  readonly outdated: readonly string[];
}

/** Notes that share a scope, and the questions that are asked of them. */
export interface Case {
  readonly id: string;
  readonly about?: string;
  readonly now: Date;
  readonly notes: readonly (NoteInput & { eventTime: Date })[];
  readonly questions: readonly Question[];
}

/** The first `size` questions in an order fixed by hashes. It takes whole cases, so that few notes need reading. */
export function sampleOf(cases: readonly Case[], size = Number.POSITIVE_INFINITY): Case[] {
  const kept = shuffled(cases)
    .flatMap(({ questions }) => shuffled(questions))
    .slice(0, size);
  return shuffled(cases)
    .map((given) => ({ ...given, questions: kept.filter((question) => given.questions.includes(question)) }))
    .filter(({ questions }) => questions.length > 0);
}

function shuffled<Item extends { id: string }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => compareText(hashOf("sample", a.id), hashOf("sample", b.id)));
}

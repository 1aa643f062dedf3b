import { ok } from "node:assert";
import type { Assertion, Factline, Memory } from "../../src/index.js";
import { isoOf } from "../../src/timeline/index.js";
import { noteAbout } from "./models.js";
import { below, type Operation } from "./timing.js";

/** One way in which a memory grows, and the calls of a turn that must not cost more for it. */
export interface Shape {
  grow(memory: Memory, size: number, factline: Factline): Promise<unknown>;
  calls(memory: Memory, size: number, factline: Factline): Record<string, Operation>;
}

const START = Date.parse("1990-01-01");
const HOUR = 3_600_000;
const BATCH = 1000;
const subject = "Liesl";

let serial = 0;

const hour = (count: number): string => isoOf(START + Math.round(count * HOUR));
const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
const recall = (memory: Memory) => async (): Promise<void> =>
  ok((await memory.recall("Where do I live?", { speaker: subject })).context);
const write = (memory: Memory, claim: () => Partial<Assertion>) => (): Promise<unknown> =>
  memory.assert({ subject, predicate: "located_in", object: `Port ${serial++}`, ...claim() });

async function assertAll(memory: Memory, size: number, claimOf: (index: number) => Partial<Assertion>): Promise<void> {
  const claims = range(size).map((n) => ({
    subject,
    predicate: "located_in" as const,
    object: `Camp ${n}`,
    ...claimOf(n),
  }));
  for (let first = 0; first < size; first += BATCH) await memory.assertEach(claims.slice(first, first + BATCH));
}

/** Notes go in much faster as an export than one by one. */
export function exportOfTurns(count: number, turnOf: (index: number) => object): string {
  const notes = range(count).map((index) => {
    const episode = {
      ...{ part: 0, digest: `${index}`, source: "user_statement", eventTime: hour(index), utcOffset: 0, origin: null },
      ...{ recordedAt: isoOf(START + index), retractedAt: null, state: "read", method: "supplied", error: null },
      ...{ usage: null, ...turnOf(index) },
    };
    return { type: "note", noteId: `turn ${index}`, episodes: [episode], claims: [] };
  });
  const header = { type: "factline", version: 1, scope: "speed", about: null, topics: [] };
  return [header, ...notes, { type: "end", lines: count + 2 }].map((record) => JSON.stringify(record)).join("\n");
}

const turnOf = (index: number): object => ({
  text:
    index % 100 === 0 ? `I live near stop ${index}.` : `Remark ${index} is on word${below(500)} and word${below(500)}.`,
  speaker: subject,
  conversation: "talk",
});

export const SHAPES: Record<string, Shape> = {
  "turns in a conversation": {
    grow: (memory, size) => memory.restore(exportOfTurns(size, turnOf)),
    calls: (memory) => ({
      remember: () => memory.remember({ text: noteAbout("Joss", serial++), speaker: subject, conversation: "talk" }),
      recall: recall(memory),
    }),
  },

  "facts on one subject": {
    grow: (memory, size) => assertAll(memory, size, (n) => (n === 0 ? {} : { predicate: "likes", eventTime: hour(n) })),
    calls: (memory) => ({
      remember: () => memory.remember({ text: noteAbout(subject, serial++) }),
      "one more `likes`": write(memory, () => ({ predicate: "likes" })),
      recall: recall(memory),
    }),
  },

  "changes of one slot": {
    grow: (memory, size) => assertAll(memory, size, (n) => ({ eventTime: hour(n) })),
    calls: (memory, size) => ({
      remember: () => memory.remember({ text: noteAbout(subject, serial++) }),
      "a late claim": write(memory, () => ({ eventTime: hour(below(size) + below(999) / 1000) })),
      "a dated claim": write(memory, () => ({ validFrom: hour(below(size) + below(999) / 1000) })),
      recall: recall(memory),
    }),
  },

  "inferences on one slot": {
    grow: (memory, size) => assertAll(memory, size, (n) => ({ eventTime: hour(n), source: "agent_inference" })),
    calls: (memory) => ({ "an inference": write(memory, () => ({ source: "agent_inference" })) }),
  },

  "notes waiting in other scopes": {
    async grow({ scope }, size, factline) {
      const waiting = exportOfTurns(100, () => ({ text: null, speaker: null, conversation: null, state: "pending" }));
      for (const n of range(size / 100)) await factline.scope(`${scope} other ${n}`).restore(waiting);
    },
    calls: ({ scope }, _, factline) => ({ "`work` for one scope": () => factline.work({ scope }) }),
  },
};

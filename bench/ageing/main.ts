import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import { type Fact, Factline, type FactlineOptions, type Memory } from "../../src/index.js";
import { DAY } from "../../src/timeline/index.js";
import { WordEmbeddings } from "../../test/support/scripted.js";
import { share, withRig } from "../support/rig.js";
import { DAYS, type SimulatedNote, type Slot, START, simulate } from "./simulator.js";

const TOP = 20;
const QUARTER = 91 * DAY;
/** Each quarter, after `consolidate`, one in this many of the slots is asked about. */
const ASK_EVERY = 4;

const COUNTS = {
  notes: "notes",
  facts: "current facts on the last day",
  outdated: "of them silently outdated",
  archived: "of them archived",
  contexts: "contexts",
  superseded: "superseded facts in contexts (target 0)",
  answered: "contexts that hold the latest written value",
  review: `outdated in review's top ${TOP}`,
  oldest: `outdated in the ${TOP} that began first`,
  leastRecent: `outdated in the ${TOP} that were stated longest ago`,
  leastRecentTimed: "the same, without birth dates",
};
type Tally = Record<keyof typeof COUNTS, number>;

async function live(options: FactlineOptions, seed: number): Promise<Tally> {
  const { notes, truth } = simulate(seed);
  let now = START;
  const factline = await Factline.open({ ...options, embeddings: new WordEmbeddings(), clock: () => new Date(now) });
  const memory = factline.scope(`ageing-${randomUUID()}`);
  const latest = new Map<Slot, SimulatedNote>();
  const asked = { contexts: 0, superseded: 0, answered: 0 };
  try {
    let quarter = 1;
    for (const [index, note] of notes.entries()) {
      for (; START + quarter * QUARTER <= note.at; quarter++) {
        now = START + quarter * QUARTER;
        await memory.consolidate();
        for (const slot of [...latest.keys()].filter((_, position) => (position + quarter) % ASK_EVERY === 0)) {
          const { superseded, answered } = await ask(memory, slot, notes, latest);
          asked.contexts++;
          asked.superseded += superseded;
          asked.answered += Number(answered);
        }
      }
      now = note.at;
      const { subject, predicate, topic } = note.slot;
      const claims = [{ subject, predicate, topic, object: note.value }];
      await memory.remember({ noteId: String(index), text: note.text, claims });
      latest.set(note.slot, note);
    }

    now = START + DAYS * DAY;
    const { facts } = await memory.current();
    const noteOf = (fact: Fact): SimulatedNote => latest.get(noteAt(notes, fact.noteId).slot) as SimulatedNote;
    const isOutdated = (fact: Fact): boolean => truth.get(noteOf(fact).slot) !== fact.object;
    const inTop = (ranked: readonly Fact[]): number => ranked.slice(0, TOP).filter(isOutdated).length;
    const leastRecent = facts.toSorted((a, b) => noteOf(a).at - noteOf(b).at);
    const { items } = await memory.review({ limit: TOP });
    return {
      notes: notes.length,
      facts: facts.length,
      outdated: facts.filter(isOutdated).length,
      archived: facts.filter(({ archived }) => archived).length,
      ...asked,
      review: items.filter(({ facts: [first] }) => first && isOutdated(first)).length,
      oldest: inTop(facts.toSorted((a, b) => noteAt(notes, a.noteId).at - noteAt(notes, b.noteId).at)),
      leastRecent: inTop(leastRecent),
      leastRecentTimed: inTop(leastRecent.filter(({ predicate }) => predicate !== "born_on")),
    };
  } finally {
    await memory.drop().finally(() => factline.close());
  }
}

/** Judged against the simulator's own record of what was written, and not by the statuses that factline gives. */
async function ask(
  memory: Memory,
  slot: Slot,
  notes: readonly SimulatedNote[],
  latest: ReadonlyMap<Slot, SimulatedNote>,
): Promise<{ superseded: number; answered: boolean }> {
  const { facts, episodes } = await memory.recall(slot.question);
  const shown = [...facts, ...episodes].map(({ noteId }) => noteAt(notes, noteId));
  const isLatest = (note: SimulatedNote): boolean => latest.get(note.slot)?.value === note.value;
  return {
    superseded: shown.filter((note) => !isLatest(note)).length,
    answered: shown.some((note) => note.slot === slot && isLatest(note)),
  };
}

function noteAt(notes: readonly SimulatedNote[], noteId: string): SimulatedNote {
  return notes[Number(noteId)] as SimulatedNote;
}

const { values } = parseArgs({ options: { teams: { type: "string", default: "5" } } });
await withRig("ageing", [], async ({ options }) => {
  const tallies: Tally[] = [];
  for (let seed = 1; seed <= Number(values.teams); seed++) {
    console.error(`Simulating team ${seed} of ${values.teams}`);
    tallies.push(await live(options, seed));
  }
  const total = (count: keyof Tally): number => tallies.reduce((sum, tally) => sum + tally[count], 0);
  console.log("A simulation: the notes, and the claims in them, are generated. No model reads them.\n");
  console.log("| count | each team | in all |\n| --- | --- | --- |");
  for (const [count, label] of Object.entries(COUNTS) as [keyof Tally, string][]) {
    console.log(`| ${label} | ${tallies.map((tally) => tally[count]).join(", ")} | ${total(count)} |`);
  }
  const listed = TOP * tallies.length;
  console.log(`\nreview: ${share(total("review"), listed)}; oldest first: ${share(total("oldest"), listed)}`);
});

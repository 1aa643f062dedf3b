import { deepStrictEqual as same } from "node:assert";
import { randomUUID } from "node:crypto";
import type { Factline, Memory } from "../../src/index.js";
import { DAY } from "../../src/timeline/index.js";
import { noteAbout } from "./models.js";
import { employerOf, type Population } from "./population.js";
import type { Operation } from "./timing.js";

export interface Row {
  readonly name: string;
  readonly floor: "read" | "write";
  readonly run: Operation;
}

const PERIODS = 10_000;
const START = Date.parse("1990-01-01");

let serial = 0;

/** Each on a person picked at random. The writes keep off `works_at`, so that the reads know what to expect. */
export function everydayRows(population: Population): Row[] {
  const lookUp = (job: number, times: () => object) => async (): Promise<void> => {
    const { memory, n, subject } = population.anyone();
    const { facts } = await memory.current({ subject, predicate: "works_at", ...times() });
    same(facts[0]?.object, employerOf(n, job));
  };
  const twoHops = (relation: string, options: object) => async (): Promise<void> => {
    const { memory, subject } = population.anyone();
    same((await memory.related(subject, relation, options)).at(-1)?.path.length, 2);
  };
  return [
    { name: "current", floor: "read", run: lookUp(2, () => ({})) },
    { name: "current, asOf", floor: "read", run: lookUp(1, () => ({ asOf: "2021-06-01" })) },
    { name: "current, knownAt", floor: "read", run: lookUp(2, () => ({ knownAt: population.knownAt })) },
    { name: "related, 2 hops", floor: "read", run: twoHops("reports_to", { depth: 2, asOf: "2021-06-01" }) },
    { name: "related, grandparent", floor: "read", run: twoHops("grandparent", {}) },
    {
      name: "assert that supersedes",
      floor: "write",
      run() {
        const { memory, subject } = population.anyone();
        return supersede(memory, subject);
      },
    },
    {
      name: "remember, three claims",
      floor: "write",
      async run() {
        const { memory, subject } = population.anyone();
        const { claims, warnings } = await memory.remember({ text: noteAbout(subject, serial++) });
        same([claims.map(({ outcome }) => outcome), warnings], [["accepted", "accepted", "accepted"], undefined]);
      },
    },
  ];
}

/** The same look-up and write, on a slot of 10,000 periods. */
export async function longSlotRows(factline: Factline): Promise<Row[]> {
  const memory = factline.scope(randomUUID());
  const slot = { subject: "Nomad", predicate: "located_in" } as const;
  const days = Array.from({ length: PERIODS }, (_, day) => day);
  await memory.assert(days.map((day) => ({ ...slot, object: `Camp ${day}`, eventTime: new Date(START + day * DAY) })));
  const lookUp = async (): Promise<void> => same((await memory.current(slot)).facts.length, 1);
  return [
    { name: "current, 10,000 periods", floor: "read", run: lookUp },
    { name: "assert, 10,000 periods", floor: "write", run: () => supersede(memory, slot.subject) },
  ];
}

async function supersede(memory: Memory, subject: string): Promise<void> {
  const { claims } = await memory.assert({ subject, predicate: "located_in", object: `Port ${serial++}` });
  same(claims[0]?.outcome, "accepted");
}

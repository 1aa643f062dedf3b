import { setTimeout as sleep } from "node:timers/promises";
import { untilAborted } from "../../src/abort.js";
import { check } from "./check.js";
import { DISK_FAULTS, FAULTS } from "./faults.js";
import type { Ledger } from "./ledger.js";
import { type Crowd, Traffic } from "./traffic.js";
import { Workload } from "./workload.js";
import { World } from "./world.js";

/** A run in which a fault finds nothing to strike, or the writes stop, for this long has failed. */
const PATIENCE_MS = 300_000;

export interface Plan extends Crowd {
  /** Names the folder of the run's Neo4j. */
  name: string;
  seed: number;
  /** How many acknowledged writes the faults are spread over. */
  writes: number;
  faults: number;
  /** Also fill the disk, which needs root. */
  fullDisk?: boolean;
  signal: AbortSignal;
  onFault?: (fault: string, ledger: Ledger) => void;
}

export interface Outcome extends Pick<Ledger, "tallies" | "violations"> {
  /** Notes that got no answer, and how many of those had landed. */
  unanswered: number;
  landed: number;
}

/** Runs traffic under faults, lets the queue drain, and checks the graph. `inspect` can look before it is deleted. */
export async function stress(plan: Plan, inspect?: (world: World) => Promise<void>): Promise<Outcome> {
  const world = new World(plan.name);
  const { ledger } = world;
  try {
    await world.start(plan.signal, plan.fullDisk ?? false);
    const workload = new Workload(plan.seed);
    const traffic = new Traffic(world, workload, plan);
    try {
      await untilAborted(traffic.start(), plan.signal);
      await strike(plan, { world, traffic, workload });
    } finally {
      await traffic.stop();
    }
    await untilAborted(traffic.drain(), plan.signal);
    const outcome = {
      ...(await check(world.neo4j, ledger)),
      tallies: ledger.tallies,
      violations: [...ledger.violations],
    };
    await inspect?.(world);
    return outcome;
  } finally {
    await world.stop();
  }
}

async function strike(plan: Plan, stage: { world: World; traffic: Traffic; workload: Workload }): Promise<void> {
  const { ledger } = stage.world;
  const faults = Object.entries({ ...FAULTS, ...(plan.fullDisk && DISK_FAULTS) });
  const share = Math.ceil(plan.writes / (plan.faults + 1));

  const writeOn = async (target: number): Promise<void> => {
    // However far ahead the writes are, a few must follow each fault, to show that they still can.
    const until = Math.max(target, ledger.total("writes") + Math.min(share, 10));
    for (let [count, since] = [0, Date.now()]; count < until; await sleep(100, undefined, { signal: plan.signal })) {
      if (ledger.total("writes") > count) [count, since] = [ledger.total("writes"), Date.now()];
      if (Date.now() - since > PATIENCE_MS) {
        const seen = JSON.stringify([ledger.tallies.failedCalls, ledger.violations.at(-1)]);
        throw new Error(`The writes stopped at ${count}: ${seen}`);
      }
    }
  };

  for (let index = 0; index < plan.faults; index++) {
    await writeOn((index + 1) * share);
    const [name, fault] = faults[index % faults.length] as (typeof faults)[number];
    plan.onFault?.(name, ledger);
    await untilAborted(fault(stage), AbortSignal.any([plan.signal, AbortSignal.timeout(PATIENCE_MS)]));
    ledger.count("faults", name);
  }
  await writeOn(plan.writes);
}

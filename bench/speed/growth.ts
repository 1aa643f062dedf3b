import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Factline, Memory } from "../../src/index.js";
import { costOf } from "./cost.js";
import { SHAPES } from "./shapes.js";
import { interleave, type Operation } from "./timing.js";

const ROUNDS = 20;
const UPKEPT = ["facts on one subject", "changes of one slot"];

/** Each size of a shape is a scope of its own, and all are timed in turn, once the database holds them all. */
export async function printGrowth(factline: Factline, sizes: readonly number[]): Promise<void> {
  const header = (columns: string): string =>
    `\n| ${columns} | ${sizes.join(" | ")} |\n${"| --- ".repeat(sizes.length + 2)}|`;
  const grown: Record<string, Memory[]> = {};
  console.log(header("grows | call: ms, db hits, kB"));
  for (const [name, { grow, calls }] of Object.entries(SHAPES)) {
    grown[name] = sizes.map(() => factline.scope(randomUUID()));
    const rows = new Map<string, { operation: Operation; cost: string }[]>();
    for (const [index, size] of sizes.entries()) {
      await grow(grown[name][index], size, factline);
      for (const [call, operation] of Object.entries(calls(grown[name][index], size, factline))) {
        await operation();
        const { dbHits, bytes } = await costOf(operation);
        rows.set(call, [...(rows.get(call) ?? []), { operation, cost: `${dbHits}, ${(bytes / 1000).toFixed(1)}` }]);
      }
    }
    for (const [call, cells] of rows) {
      const timings = await interleave(
        Object.fromEntries(cells.map(({ operation }, index) => [index, operation])),
        ROUNDS,
        5,
      );
      const shown = cells.map(({ cost }, index) => `${timings[index].p50.toFixed(0)}, ${cost}`);
      console.log(`| ${[name, call, ...shown].join(" | ")} |`);
    }
  }

  console.log(header("grows | call: s, longest wait of another call in s, MB of heap"));
  for (const name of UPKEPT) {
    for (const [call, run] of Object.entries(upkeep(factline))) {
      const cells: string[] = [];
      for (const memory of grown[name]) cells.push(await watched(memory, () => run(memory)));
      console.log(`| ${[name, `\`${call}\``, ...cells].join(" | ")} |`);
    }
  }
}

function upkeep(factline: Factline): Record<string, (memory: Memory) => Promise<unknown>> {
  return {
    review: (memory) => memory.review(),
    consolidate: (memory) => memory.consolidate(),
    rebuild: (memory) => memory.rebuild(),
    restore: (memory) => factline.scope(randomUUID()).restore(Readable.from(memory.export())),
    async erase(memory) {
      const [{ noteId }] = (await memory.history({ limit: 2 })).facts.slice(-1);
      return memory.erase({ noteId });
    },
  };
}

/** Runs it while another caller looks something up in the same scope, over and over. */
async function watched(memory: Memory, operation: Operation): Promise<string> {
  globalThis.gc?.();
  const seen = { isDone: false, wait: 0, heap: 0 };
  const start = performance.now();
  const looking = (async () => {
    while (!seen.isDone) {
      const asked = performance.now();
      await sleep(100).then(() => memory.current({ subject: "Liesl", predicate: "located_in" }));
      seen.wait = Math.max(seen.wait, performance.now() - asked - 100);
    }
  })();
  const sampler = setInterval(() => (seen.heap = Math.max(seen.heap, process.memoryUsage().heapUsed)), 10);
  await operation().finally(() => Object.assign(seen, { isDone: true }) && clearInterval(sampler));
  const seconds = (performance.now() - start) / 1000;
  await looking;
  return `${seconds.toFixed(1)}, ${(seen.wait / 1000).toFixed(1)}, ${(seen.heap / 2 ** 20).toFixed(0)}`;
}

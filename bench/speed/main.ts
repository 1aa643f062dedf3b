import { join } from "node:path";
import { Command, Option } from "commander";
import { Factline } from "../../src/index.js";
import { contextOf } from "../../src/local/context.js";
import { up } from "../../src/local/index.js";
import type { Neo4jSettings } from "../../src/settings.js";
import { discard } from "../../test/support/servers.js";
import { BULK_CLAIMS, timeBulk } from "./bulk.js";
import { timeColdStart } from "./cold-start.js";
import { Floors } from "./floors.js";
import { printGrowth } from "./growth.js";
import { instantModels } from "./models.js";
import { embedCorpus, shareOfNearest } from "./neighbours.js";
import { everydayRows, longSlotRows, type Row } from "./operations.js";
import { Population } from "./population.js";
import { recallRows } from "./recall.js";
import { interleave, type Timing } from "./timing.js";

const PARTS = ["everyday", "long-slot", "recall", "bulk", "cold-start", "growth"] as const;

interface Options {
  facts: number[];
  scopes: number[];
  sizes: number[];
  episodes: number;
  rounds: number;
  nearest?: string;
  only: (typeof PARTS)[number][];
}

const numbers = (list: string): number[] => list.split(",").map(Number);
const options = new Command("npm run bench --")
  .description("Times each operation beside its floor, on a Neo4j of its own, with models that take no time.")
  .option("--facts <counts>", "the sizes to grow through, such as 10000,100000,1000000", numbers, [10_000, 100_000])
  .option("--scopes <counts>", "how many scopes to spread them over, for each layout", numbers, [1, 1000])
  .option("--sizes <counts>", "of the growth table", numbers, [200, 2000, 20_000])
  .option("--episodes <count>", "the size of the scope that recall searches", Number, 10_000)
  .option("--rounds <count>", "timed calls of each operation", Number, 500)
  .option("--nearest <data>", "instead, compare the search by meaning with exact search, on real embeddings")
  .addOption(new Option("--only <parts...>").choices(PARTS).default(PARTS))
  .parse()
  .opts<Options>();

const { home, cache } = contextOf();
const env = { ...process.env, NEO4J_URI: undefined, FACTLINE_HOME: join(home, "bench/speed"), FACTLINE_CACHE: cache };
const isKept = Boolean(process.env.FACTLINE_BENCH_KEEP);

if (!isKept) await discard(env);
// Not `isolated`: this is the server as `factline up` runs it, with its memory and its optimising compiler.
const neo4j = (await up({ need: ["neo4j"], env })).neo4j as Neo4jSettings;
const floors = new Floors(neo4j);
const factline = await Factline.open({ neo4j, ...instantModels() });
try {
  if (options.nearest) {
    const share = await shareOfNearest(neo4j, await embedCorpus(options.nearest, options.episodes));
    console.log(`Of the exact top 10 among ${options.episodes} notes, the index finds ${share.toFixed(3)}.`);
  } else await measure();
} finally {
  await Promise.all([factline.close(), floors.close()]);
  if (!isKept) await discard(env);
}

async function measure(): Promise<void> {
  const { facts, scopes, episodes, only } = options;
  const layouts = scopes.map((count) => ({ count, population: new Population(factline, count) }));
  const fixedRows = [
    ...(only.includes("long-slot") ? await longSlotRows(factline) : []),
    ...(only.includes("recall") ? await recallRows(factline, episodes) : []),
  ];
  if (only.includes("growth")) await printGrowth(factline, options.sizes);
  for (const size of only.some((part) => part !== "growth") ? facts : []) {
    for (const { count, population } of layouts) {
      const start = performance.now();
      await population.growTo(size);
      const seconds = Math.round((performance.now() - start) / 1000);
      console.log(`\n### ${size.toLocaleString("en")} facts in ${count} scope(s), grown in ${seconds} s\n`);
      console.log("| operation | p50 ms | p95 ms | p50 × floor | p95 × floor |\n| --- | --- | --- | --- | --- |");
      await timeRows([...(only.includes("everyday") ? everydayRows(population) : []), ...fixedRows]);
      if (only.includes("bulk")) {
        const { bulk, bare } = await timeBulk(population, floors);
        print("bare UNWIND … CREATE", bare);
        print(`assert of ${BULK_CLAIMS} claims`, bulk, bare);
      }
      if (only.includes("cold-start")) {
        const { command, node } = await timeColdStart(population, neo4j);
        print("node -e 0", node);
        print("factline current", command, node);
      }
    }
  }
}

/** Reads and writes go apart, since the work that a commit leaves behind would be charged to whatever came next. */
async function timeRows(all: readonly Row[]): Promise<void> {
  for (const kind of ["read", "write"] as const) {
    const rows = all.filter(({ floor }) => floor === kind);
    if (rows.length === 0) continue;
    const operations = Object.fromEntries(rows.map(({ name, run }) => [name, run]));
    const { floor, ...timings } = await interleave({ ...operations, floor: floors[kind] }, options.rounds);
    print(`${kind} floor`, floor);
    for (const [name, timing] of Object.entries<Timing>(timings)) print(name, timing, floor);
  }
}

function print(name: string, { p50, p95 }: Timing, floor?: Timing): void {
  const ratios = floor ? [p50 / floor.p50, p95 / floor.p95].map((ratio) => ratio.toFixed(1)) : ["", ""];
  console.log(`| ${[name, p50.toFixed(2), p95.toFixed(2), ...ratios].join(" | ")} |`);
}

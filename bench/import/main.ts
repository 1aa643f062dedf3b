import { randomUUID } from "node:crypto";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { Command } from "commander";
import { execa } from "execa";
import { Factline } from "../../src/index.js";
import { packageRoot } from "../../src/package-root.js";
import { Floors } from "../speed/floors.js";
import { FACTS_PER_PERSON, factsOf } from "../speed/population.js";
import { interleave } from "../speed/timing.js";
import { type Rig, withRig } from "../support/rig.js";
import { agentLog, claims, type Sample, write } from "./files.js";

const BATCH = 500;
const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

const options = new Command("npm run bench:import --")
  .description("Times `factline import` on a file and on one ten times larger, on a Neo4j of its own.")
  .option("--claims <count>", "rows in the smaller table of typed claims", Number, 10_000)
  .option("--turns <count>", "turns in the smaller agent's log", Number, 500)
  .parse()
  .opts<{ claims: number; turns: number }>();

await withRig("import", [], async (rig) => {
  console.log("| file | notes | MB | seconds | × the smaller | Node's CPU seconds | Node's peak MB |");
  console.log("| --- | --- | --- | --- | --- | --- | --- |");
  await compareSizes(rig, claims, options.claims);
  await compareSizes(rig, agentLog, options.turns);
  await compareWithBareCreate(rig);
});

async function compareSizes(rig: Rig, sample: Sample, rows: number): Promise<void> {
  // A cold server would slow the smaller file, and so flatter the ratio.
  await timeImport(rig, sample, rows);
  const smaller = await timeImport(rig, sample, rows);
  for (const { notes, fileMb, seconds, cpuSeconds, peakMb } of [smaller, await timeImport(rig, sample, 10 * rows)]) {
    const figures = [fileMb, seconds, seconds / smaller.seconds, cpuSeconds].map((figure) => figure.toFixed(1));
    console.log(`| ${[sample.file, notes, ...figures, Math.round(peakMb)].join(" | ")} |`);
  }
}

/** The whole command, from a cold process, into a new scope. */
async function timeImport({ folder }: Rig, sample: Sample, notes: number) {
  const path = join(folder, sample.file);
  await write(sample, notes, path);
  const node = ["--import", REPORT_USAGE, join(packageRoot, "dist/bin/factline.js")];
  const command = ["import", path, "--scope", randomUUID(), "--json", ...sample.flags];
  const env = { NEO4J_URI: undefined, FACTLINE_HOME: folder };
  const { stdout, stderr, durationMs } = await execa(process.execPath, [...node, ...command], { env });
  const { size } = await stat(path);
  await rm(path);
  const { read, pending } = JSON.parse(stdout);
  if (read + pending !== notes) throw new Error(`Of ${notes} notes, ${read + pending} went in.`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.split("\n").at(-1) ?? "");
  return {
    notes,
    fileMb: size / 1e6,
    seconds: durationMs / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMb: (usage.maxRSS * 1024) / 1e6,
  };
}

/** One batch of the importer's, beside a bare `CREATE` of as many nodes and edges as it makes. */
async function compareWithBareCreate({ options: { neo4j } }: Rig): Promise<void> {
  const [factline, floors] = [await Factline.open({ neo4j }), new Floors(neo4j)];
  const memory = factline.scope(randomUUID());
  let people = 0;
  const batch = (): Promise<unknown> =>
    memory.assertEach(Array.from({ length: BATCH / FACTS_PER_PERSON }, () => factsOf(people++)).flat());
  try {
    // The first calls also make the hubs.
    for (let call = 0; call < 4; call++) await batch();
    const before = await floors.counts();
    await batch();
    const after = await floors.counts();
    const made = { nodes: after.nodes - before.nodes, edges: after.edges - before.edges };
    const times = await interleave({ batch, bare: () => floors.bulk(made) }, 9, 5);
    const [own, bare] = [times.batch.p50, times.bare.p50];
    console.log(`\nassertEach of ${BATCH} claims (${made.nodes} nodes, ${made.edges} edges): ${own.toFixed(0)} ms.`);
    console.log(`A bare CREATE of as many: ${bare.toFixed(0)} ms. Ratio: ${(own / bare).toFixed(1)}.`);
  } finally {
    await Promise.all([factline.close(), floors.close()]);
  }
}

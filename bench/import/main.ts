import { randomUUID } from "node:crypto";
import { Command } from "commander";
import { Factline } from "../../src/index.js";
import { Floors } from "../speed/floors.js";
import { FACTS_PER_PERSON, factsOf } from "../speed/population.js";
import { interleave } from "../speed/timing.js";
import { type Rig, withRig } from "../support/rig.js";
import { readHistory, storedHistory } from "./chatgpt.js";
import { agentLog, claims, type Sample } from "./files.js";
import { timeImport } from "./run.js";

const BATCH = 500;

const options = new Command("npm run bench:import --")
  .description("Times `factline import` on a file and on one ten times larger, on a Neo4j of its own.")
  .option("--claims <count>", "rows in the smaller table of typed claims", Number, 10_000)
  .option("--turns <count>", "turns in the smaller agent's log", Number, 500)
  .option("--chatgpt <turns>", "instead, import one ChatGPT export of this many turns", Number)
  .option("--read", "with --chatgpt: have the embedded models embed and read it")
  .parse()
  .opts<{ claims: number; turns: number; chatgpt?: number; read?: boolean }>();

await withRig("import", [], async (rig) => {
  if (options.chatgpt) return importHistory(rig, options.chatgpt);
  console.log("| file | notes | MB | seconds | × the smaller | Node's CPU seconds | Node's peak MB |");
  console.log("| --- | --- | --- | --- | --- | --- | --- |");
  await compareSizes(rig, claims, options.claims);
  await compareSizes(rig, agentLog, options.turns);
  await compareWithBareCreate(rig);
});

async function importHistory({ folder }: Rig, turns: number): Promise<void> {
  const { seconds, cpuSeconds, peakMb } = await timeImport(folder, options.read ? readHistory : storedHistory, turns);
  console.log("| turns | read | seconds | Node's CPU seconds | Node's peak MB |\n| --- | --- | --- | --- | --- |");
  console.log(
    `| ${[turns, options.read ? "yes" : "no", ...[seconds, cpuSeconds, peakMb].map(Math.round)].join(" | ")} |`,
  );
}

async function compareSizes(rig: Rig, sample: Sample, rows: number): Promise<void> {
  // A cold server would slow the smaller file, and so flatter the ratio.
  await timeImport(rig.folder, sample, rows);
  const smaller = await timeImport(rig.folder, sample, rows);
  for (const { notes, fileMb, seconds, cpuSeconds, peakMb } of [
    smaller,
    await timeImport(rig.folder, sample, 10 * rows),
  ]) {
    const figures = [fileMb, seconds, seconds / smaller.seconds, cpuSeconds].map((figure) => figure.toFixed(1));
    console.log(`| ${[sample.file, notes, ...figures, Math.round(peakMb)].join(" | ")} |`);
  }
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

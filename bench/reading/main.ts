import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { FakeEmbeddings } from "@langchain/core/utils/testing";
import { Option, program } from "commander";
import { table } from "../../src/cli/table.js";
import { Factline } from "../../src/index.js";
import { type Half, withRig } from "../support/rig.js";
import { everyday } from "./everyday.js";
import { factConsolidation } from "./fact-consolidation.js";
import { longMemEval } from "./long-mem-eval.js";
import { talk } from "./talk.js";
import { Trial } from "./trial.js";

const SETS = { everyday, factconsolidation: factConsolidation, longmemeval: longMemEval, talk };

const options = program
  .description("Measures how well a model reads notes, through factline. Run it again to resume.")
  .argument("[data]", "a folder with factconsolidation/, longmemeval/ and locomo/; without it, only the everyday notes")
  .option("--model <name>", "the reader (default: the one that factline is set to)")
  .addOption(new Option("--set <name...>").choices(Object.keys(SETS)))
  .addOption(new Option("--half <half>").choices(["dev", "held-out"]).default("held-out"))
  .option("--limit <count>", "the most cases of each set", Number)
  .parse()
  .opts<{ model?: string; set?: (keyof typeof SETS)[]; half: Half; limit?: number }>();
const [data] = program.args;
const names = options.set ?? (data ? (Object.keys(SETS) as (keyof typeof SETS)[]) : ["everyday" as const]);
if (!data && names.some((name) => name !== "everyday")) program.error("That set needs the path of the data folder.");
if (options.model) process.env.FACTLINE_MODEL = options.model;

await withRig("reading", ["reader"], async (rig) => {
  const factline = await Factline.open({ ...rig.options, embeddings: new FakeEmbeddings() });
  try {
    for (const name of names) {
      const trial = new Trial(factline, name);
      const { figures, details } = await SETS[name](trial, { ...options, data: data ?? "" }).finally(() => trial.end());
      const path = join(rig.folder, `${name}-${options.half}-${encodeURIComponent(rig.options.model)}.jsonl`);
      await writeFile(path, details.map((row) => `${JSON.stringify(row)}\n`).join(""));
      console.log(`\n${name}, ${options.half} half, read by ${rig.options.model}`);
      console.log(
        table(Object.entries({ ...figures, ...trial.costs() }), { measure: ([m]) => m, result: ([, r]) => r }),
      );
      console.log(`Each case: ${path}`);
    }
  } finally {
    await factline.close();
  }
});

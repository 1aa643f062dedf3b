import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import { Option, program } from "commander";
import { table } from "../../src/cli/table.js";
import { Connection } from "../../src/graph/index.js";
import { Factline } from "../../src/index.js";
import { BASELINES, type Baseline } from "../support/plain-search.js";
import { type Half, withRig } from "../support/rig.js";
import { factConsolidation } from "./fact-consolidation.js";
import { locomo } from "./locomo.js";
import type { Findings, Run } from "./run.js";

const SETS = {
  "factconsolidation-6k": (run: Run) => factConsolidation(run, "6k"),
  "factconsolidation-262k": (run: Run) => factConsolidation(run, "262k"),
  locomo,
};
type SetName = keyof typeof SETS;

const options = program
  .description("Measures what recall puts in the context. No chat model runs.")
  .argument("<data>", "a folder with factconsolidation/ and locomo/")
  .addOption(new Option("--set <name...>").choices(Object.keys(SETS)).default(Object.keys(SETS)))
  .addOption(new Option("--half <half>").choices(["dev", "held-out"]).default("held-out"))
  .addOption(new Option("--baselines <name...>").choices(BASELINES).default(BASELINES))
  .option("--every <count>", "ask only one of LoCoMo's questions in so many", Number, 1)
  .option("--no-vectors", "use no embedder: the graph and full text alone")
  .option("--reuse", "keep the notes that the last run stored", false)
  .parse()
  .opts<{ set: SetName[]; half: Half; baselines: Baseline[]; every: number; vectors: boolean; reuse: boolean }>();
const [data = ""] = program.args;

const refuse = (): Promise<never> => Promise.reject(new Error("switched off by --no-vectors"));
const NO_EMBEDDER: EmbeddingsInterface = { embedDocuments: refuse, embedQuery: refuse };

await withRig("recall", options.vectors ? ["embeddings"] : [], async (rig) => {
  let now = new Date();
  const embeddings = options.vectors ? rig.options.embeddings : NO_EMBEDDER;
  const factline = await Factline.open({ ...rig.options, embeddings, clock: () => now });
  const connection = new Connection(rig.options.neo4j);
  const setClock = (time: Date): void => {
    now = time;
  };
  try {
    for (const name of options.set) {
      const run = {
        ...options,
        options: rig.options,
        data,
        factline,
        connection,
        setClock,
        hasVectors: options.vectors,
      };
      const { figures, details } = await SETS[name](run);
      const path = join(rig.folder, `${name}-${options.half}.jsonl`);
      await writeFile(path, details.map((row) => `${JSON.stringify(row)}\n`).join(""));
      console.log(`\n${name}, ${options.half} half, ${options.vectors ? rig.options.embeddings : "no vectors"}`);
      console.log(tableOf(figures));
      console.log(`Each question: ${path}`);
    }
  } finally {
    await Promise.all([factline.close(), connection.close()]);
  }
});

function tableOf(figures: Findings["figures"]): string {
  const rows = Object.entries(figures).map(
    ([measure, result]): Record<string, string> => ({ measure, ...(typeof result === "string" ? { result } : result) }),
  );
  return table(rows, Object.fromEntries(Object.keys(rows[0]).map((column) => [column, (row) => row[column]])));
}

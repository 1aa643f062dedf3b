import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Option, program } from "commander";
import { ProgressBar } from "../../src/cli/progress-bar.js";
import { table } from "../../src/cli/table.js";
import { groupBy } from "../../src/collections.js";
import { Factline, type FactlineOptions, type Memory } from "../../src/index.js";
import { PlainSearch } from "../support/plain-search.js";
import { type Half, halfOf, share, withRig } from "../support/rig.js";
import { type Chain, readChains, readOtherTurns, type Turn, turnsOf } from "./chain.js";
import { MEASURES, type Measured } from "./measures.js";
import { RepliesFromFile } from "./replies.js";

type Measure = keyof typeof MEASURES;

const options = program
  .description("Measures whether an update lands on the value that it replaces. Run it again to resume.")
  .argument("<data>", "a folder with chains/ and, for --hide, longmemeval/")
  .option("--model <name>", "the reader (default: the one that factline is set to)")
  .option("--replies <file>", "take a chat model's replies from these JSON Lines of { id, reply }")
  .option("--prompts <file>", "write the prompts that have no reply yet; add their replies, and run again")
  .option("--hide [turns]", "hide each chain among so many other turns (default: 100)", Number)
  .addOption(new Option("--measure <name...>").choices(Object.keys(MEASURES)).default(Object.keys(MEASURES)))
  .addOption(new Option("--half <half>").choices(["dev", "held-out"]))
  .option("--chain <id...>", "only these chains")
  .option("--afresh", "read the notes again, as is needed after a change to the code that reads")
  .parse()
  .opts<{
    model?: string;
    replies?: string;
    prompts?: string;
    hide?: number | true;
    measure: Measure[];
    half?: Half;
    chain?: string[];
    afresh?: true;
  }>();
if (options.prompts && !options.replies) program.error("--prompts needs --replies, which may name a new file.");
if (options.model) process.env.FACTLINE_MODEL = options.model;

const [data] = program.args;
const others = readOtherTurns(data, options.hide === true ? 100 : (options.hide ?? 0));
const chains = readChains(data).filter(
  ({ id }) => (options.chain?.includes(id) ?? true) && halfOf(id) === (options.half ?? halfOf(id)),
);
const replies = options.replies ? new RepliesFromFile(options.replies) : undefined;

await withRig("chains", replies ? ["embeddings"] : ["reader", "embeddings"], async (rig) => {
  const factline = await Factline.open({ ...rig.options, ...(replies && { model: replies, answerModel: replies }) });
  const run = `${encodeURIComponent(replies?.model ?? rig.options.model)}-among-${others.length}`;
  const results: (Pick<Chain, "id" | "slot"> & Measured)[] = [];
  const bar = new ProgressBar();
  try {
    for (const [index, chain] of chains.entries()) {
      bar.show("Chains", index, chains.length);
      const memory = factline.scope(`${run}/${chain.id}`, { about: chain.about });
      const misses = replies?.misses;
      if (options.afresh) await memory.drop();
      const measured = (await read(memory, turnsOf(chain, others))) && (await measure(memory, chain, rig.options));
      if (measured && replies?.misses === misses) results.push({ id: chain.id, slot: chain.slot, ...measured });
    }
  } finally {
    bar.stop();
    await factline.close();
  }

  const path = join(rig.folder, `${run}.jsonl`);
  await writeFile(path, results.map((result) => `${JSON.stringify(result)}\n`).join(""));
  const figures = groupBy(
    results.flatMap(({ holds }) => Object.entries(holds)),
    ([name]) => name,
  );
  console.log(
    table([...figures], {
      [run]: ([name]) => name,
      chains: ([, all]) => share(all.filter(([, holds]) => holds).length, all.length),
    }),
  );
  console.log(`Each chain: ${path}`);
  if (options.prompts) replies?.writePrompts(options.prompts);
  if (replies?.misses)
    console.log(`${chains.length - results.length} chains wait for ${replies.unanswered.size} replies.`);
});

/** Goes on from the turns that an earlier run read. False if a reply is missing, since the next prompt depends on it. */
async function read(memory: Memory, turns: readonly Turn[]): Promise<boolean> {
  const { notes } = await memory.status();
  for (const turn of turns.slice(notes.read)) {
    const { error, warnings } = await memory.remember(turn);
    if (error?.code === "model_unavailable" && replies) return false;
    if (error?.code === "model_unavailable") throw new Error(error.message);
    for (const warning of warnings ?? []) console.error(warning);
  }
  return true;
}

async function measure(memory: Memory, chain: Chain, models: FactlineOptions): Promise<Measured> {
  const plain = new PlainSearch(models, turnsOf(chain, others));
  const all: Measured = { holds: {}, shown: {} };
  for (const name of options.measure) {
    const { holds, shown } = await MEASURES[name](memory, chain, plain);
    Object.assign(all.holds, holds);
    Object.assign(all.shown, shown);
  }
  return all;
}

import { existsSync } from "node:fs";
import { appendFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Option, program } from "commander";
import { wholeNumber } from "../../src/cli/options.js";
import { table } from "../../src/cli/table.js";
import { Factline } from "../../src/index.js";
import { Chat } from "../../src/models/chat.js";
import { ollamaEmbedder } from "../../src/models/embedder.js";
import { type Half, readJsonLines, share, withRig } from "../support/rig.js";
import { type Selection, sampleOf } from "./case.js";
import { isRight } from "./scoring.js";
import { factConsolidation, longMemEval, timeQa } from "./sets.js";
import { baselineSystem, factlineSystem } from "./systems.js";

const SETS = {
  "1-hop": (selection: Selection) => factConsolidation(selection, "sh"),
  "multi-hop": (selection: Selection) => factConsolidation(selection, "mh"),
  longmemeval: longMemEval,
  timeqa: timeQa,
};
const SYSTEMS = ["factline", "similarity", "recency"] as const;
type SetName = keyof typeof SETS;
type SystemName = (typeof SYSTEMS)[number];

const options = program
  .description("From raw notes to answers: factline beside two baselines. The models' replies are cached.")
  .argument("<data>", "a folder with factconsolidation/, longmemeval/ and timeqa/")
  .addOption(new Option("--set <name...>").choices(Object.keys(SETS)).default(Object.keys(SETS)))
  .addOption(new Option("--system <name...>").choices(SYSTEMS).default(SYSTEMS))
  .addOption(new Option("--half <half>").choices(["dev", "held-out"]).default("held-out"))
  .option("--sample <count>", "the most questions of each set; a larger sample includes a smaller one", wholeNumber)
  .option("--resume", "keep the answers that the last run scored, and ask only the other questions", false)
  .parse()
  .opts<{ set: SetName[]; system: SystemName[]; half: Half; sample?: number; resume: boolean }>();
const [data = ""] = program.args;

await withRig("answers", ["reader", "answers", "embeddings"], async (rig) => {
  let now = new Date();
  const factline = await Factline.open({ ...rig.options, clock: () => now });
  const baseUrl = rig.options.ollamaUrl;
  const models = {
    embedder: ollamaEmbedder({ name: rig.options.embeddings, baseUrl }),
    chat: new Chat({ name: rig.options.answerModel, baseUrl }),
  };

  /** Prints a running total, and writes each reply to a file as it comes. */
  async function score(set: SetName, name: SystemName): Promise<string> {
    const system = name === "factline" ? factlineSystem(factline) : baselineSystem(name, models);
    const path = join(rig.folder, `${set}-${options.half}-${name}.jsonl`);
    if (!options.resume || !existsSync(path)) await writeFile(path, "");
    const scored = new Map(readJsonLines<{ id: string; right: boolean }>(path).map(({ id, right }) => [id, right]));
    const cases = sampleOf(SETS[set]({ data, half: options.half }), options.sample);
    const ids = cases.flatMap(({ questions }) => questions.map(({ id }) => id));
    const total = (): string =>
      share(ids.filter((id) => scored.get(id)).length, ids.filter((id) => scored.has(id)).length);

    for (const given of cases) {
      const open = given.questions.filter(({ id }) => !scored.has(id));
      if (open.length === 0) continue;
      now = given.now;
      const ask = await system(given);
      for (const question of open) {
        const reply = await ask(question.question);
        // An answer in words also names each step of its chain, and none of those should count.
        const right = isRight(reply.values?.join("; ") || reply.answer, question);
        await appendFile(path, `${JSON.stringify({ ...question, right, ...reply })}\n`);
        scored.set(question.id, right);
        console.error(`${set}, ${name}: ${total()}, of ${ids.length} to ask`);
      }
    }
    return total();
  }

  try {
    const scores = new Map<string, string>();
    for (const set of options.set) for (const name of options.system) scores.set(set + name, await score(set, name));
    const columns = options.system.map((name) => [name, (set: SetName) => scores.get(set + name)]);
    console.log(`\n${options.half} half, read by ${rig.options.model}, answered by ${rig.options.answerModel}`);
    console.log(table(options.set, { set: (set) => set, ...Object.fromEntries(columns) }));
    console.log(`Each reply: ${rig.folder}`);
  } finally {
    await factline.close();
  }
});

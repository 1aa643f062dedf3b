import { appendFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Option, program } from "commander";
import { table } from "../../src/cli/table.js";
import { Factline } from "../../src/index.js";
import { Chat } from "../../src/reader/chat.js";
import { ollamaEmbedder } from "../../src/reader/embedder.js";
import { type Half, share, withRig } from "../support/rig.js";
import type { Case, Selection } from "./case.js";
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
  .description("From raw notes to answers: factline beside two baselines. Replies are kept, so run it again to resume.")
  .argument("<data>", "a folder with factconsolidation/, longmemeval/ and timeqa/")
  .addOption(new Option("--set <name...>").choices(Object.keys(SETS)).default(Object.keys(SETS)))
  .addOption(new Option("--system <name...>").choices(SYSTEMS).default(SYSTEMS))
  .addOption(new Option("--half <half>").choices(["dev", "held-out"]).default("held-out"))
  .option("--limit <count>", "the most questions of each set", Number)
  .parse()
  .opts<{ set: SetName[]; system: SystemName[]; half: Half; limit?: number }>();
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
    await writeFile(path, "");
    const tally = { right: 0, asked: 0 };
    for (const given of firstQuestions(SETS[set]({ data, half: options.half }), options.limit)) {
      now = given.now;
      const ask = await system(given);
      for (const question of given.questions) {
        const reply = await ask(question.question);
        const right = isRight(reply.answer, question);
        await appendFile(path, `${JSON.stringify({ ...question, right, ...reply })}\n`);
        tally.right += Number(right);
        console.error(`${set}, ${name}: ${share(tally.right, ++tally.asked)}`);
      }
    }
    return share(tally.right, tally.asked);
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

function firstQuestions(cases: readonly Case[], limit = Number.POSITIVE_INFINITY): Case[] {
  const kept = new Set(cases.flatMap(({ questions }) => questions).slice(0, limit));
  return cases
    .map((given) => ({ ...given, questions: given.questions.filter((question) => kept.has(question)) }))
    .filter(({ questions }) => questions.length > 0);
}

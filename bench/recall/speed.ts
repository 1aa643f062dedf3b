import { ok } from "node:assert";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { program } from "commander";
import { table } from "../../src/cli/table.js";
import { unique } from "../../src/collections.js";
import { contentWordsOf } from "../../src/english/words.js";
import { Connection } from "../../src/graph/index.js";
import { passagesOf, type Runner, searchText, searchVectors } from "../../src/graph/search/index.js";
import { type Assertion, Factline, type Memory } from "../../src/index.js";
import { loadReranker } from "../../src/models/embedded/reranker.js";
import { DAY, isoOf } from "../../src/timeline/index.js";
import { WordEmbeddings } from "../../test/support/scripted.js";
import { exportOfTurns } from "../speed/shapes.js";
import { interleave } from "../speed/timing.js";
import { RERANKED } from "../support/plain-search.js";
import { withRig } from "../support/rig.js";
import type { Sample, Turn } from "./locomo.js";

const { episodes, facts, rounds } = program
  .description("Times recall beside reranked search, and with few and many facts on the speaker.")
  .argument("<data>", "a folder with locomo/, whose turns and questions are used over and over")
  .option("--episodes <count>", "in the large scope", Number, 10_000)
  .option("--facts <count>", 'on "I"', Number, 20_000)
  .option("--rounds <count>", "of timing", Number, 20)
  .parse()
  .opts<{ episodes: number; facts: number; rounds: number }>();

const FEW = 200;
const TURNS_A_DAY = 20;
const START = Date.parse("2020-01-01");
const speaker = "Liesl";
const ABOUT_ME = ["Where do I live?", "What is my locker code?", "Book me dinner for Saturday", "Do I like Song 42?"];

const samples: Sample[] = JSON.parse(readFileSync(join(program.args[0], "locomo/locomo_first4.json"), "utf8"));
const turns = samples.flatMap(({ conversation }) => Object.values(conversation).filter(Array.isArray).flat() as Turn[]);
const questions = samples.flatMap(({ qa }) => qa.map(({ question }) => question));
// An embedder's time would be the same on both sides, so this one takes none.
const embeddings = new WordEmbeddings("words", 384);

await withRig("recall-speed", [], async ({ options }) => {
  const [factline, unranked] = await Promise.all(
    [undefined, "none"].map((reranker) => Factline.open({ neo4j: options.neo4j, embeddings, reranker })),
  );
  const connection = new Connection(options.neo4j);
  try {
    const large = await filled(factline.scope(`episodes-${episodes}`), episodes, FEW);
    const [few, many] = [await hub(unranked, FEW), await hub(unranked, facts)];
    const inTurn =
      (work: (index: number) => Promise<unknown>, index = 0) =>
      () =>
        work(index++);
    const question = (index: number): string => questions[(index * 37) % questions.length];
    const timings = await interleave(
      {
        [`reranked search, ${episodes} episodes`]: inTurn((index) =>
          rerankedSearch(connection, large.scope, question(index)),
        ),
        [`recall, ${episodes} episodes`]: inTurn((index) => recall(large, question(index))),
        [`recall with no reranker, ${FEW} facts on "I"`]: inTurn((index) =>
          recall(few, ABOUT_ME[index % ABOUT_ME.length]),
        ),
        [`recall with no reranker, ${facts} facts on "I"`]: inTurn((index) =>
          recall(many, ABOUT_ME[index % ABOUT_ME.length]),
        ),
      },
      rounds,
      ABOUT_ME.length * 2,
    );
    console.log(
      table(Object.entries(timings), {
        call: ([name]) => name,
        "p50, ms": ([, { p50 }]) => p50.toFixed(0),
        "p95, ms": ([, { p95 }]) => p95.toFixed(0),
      }),
    );
  } finally {
    await Promise.all([factline.close(), unranked.close(), connection.close()]);
  }
});

async function recall(memory: Memory, question: string): Promise<void> {
  const { facts, warnings } = await memory.recall(question, { speaker });
  ok(!warnings && facts.some(({ object }) => object === "Vell"), warnings?.[0]);
}

/** The least that reranked search must do on the same database. */
async function rerankedSearch(connection: Connection, scope: string, question: string): Promise<void> {
  const runner: Runner = { run: (query, parameters) => connection.query(query, parameters) };
  const hits = await Promise.all([
    searchText(runner, { scope }, { words: contentWordsOf(question) }, RERANKED),
    searchVectors(connection, { scope }, { vector: await embeddings.embedQuery(question), limit: RERANKED }),
  ]);
  const ids = unique(hits.flat().map(({ id }) => id)).slice(0, RERANKED);
  const texts = (await passagesOf(runner, { scope }, ids)).map(({ speaker, text }) => `${speaker}: ${text}`);
  ok((await (await loadReranker()).score(question, texts)).length === RERANKED);
}

function hub(factline: Factline, count: number): Promise<Memory> {
  return filled(factline.scope(`facts-${count}`), FEW, count);
}

/** A scope that an earlier run filled is kept. */
async function filled(memory: Memory, turnCount: number, factCount: number): Promise<Memory> {
  if ((await memory.current({ subject: speaker, predicate: "located_in" })).facts.length > 0) return memory;
  await memory.drop();
  await memory.restore(exportOf(turnCount));
  const eventTime = isoOf(START);
  const claims = Array.from({ length: factCount }, (_, index): Assertion => {
    const [predicate, topic] = index % 2 === 0 ? (["likes"] as const) : (["has_attribute", `score ${index}`] as const);
    return { subject: speaker, predicate, topic, object: `Song ${index}`, eventTime };
  });
  for (let first = 0; first < claims.length; first += 10_000) await memory.assert(claims.slice(first, first + 10_000));
  await memory.assert([
    { subject: speaker, predicate: "has_attribute", topic: "locker code", object: "4471", eventTime },
    { subject: speaker, predicate: "located_in", object: "Vell", eventTime },
  ]);
  return memory;
}

function exportOf(count: number): string {
  return exportOfTurns(count, (index) => {
    const { speaker, text } = turns[index % turns.length];
    const day = Math.floor(index / TURNS_A_DAY);
    return { text, speaker, conversation: `day ${day}`, eventTime: isoOf(START + day * DAY) };
  });
}

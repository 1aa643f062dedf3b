import { program } from "commander";
import { table } from "../../src/cli/table.js";
import { up } from "../../src/local/index.js";
import { embeddedEmbedder } from "../../src/models/embedded/embedder.js";
import { loadReranker } from "../../src/models/embedded/reranker.js";
import { readerFor } from "../../src/reader/index.js";
import { passageOf } from "../../src/reader/passage.js";
import { EMBEDDED_READER, TUNED_READER } from "../../src/settings.js";
import { conversationsIn } from "./talk.js";

const { turns: count, against } = program
  .description("Times the embedded reader against one in Ollama, turn by turn, and gives Node's memory.")
  .argument("<data>", "a folder with locomo/ and longmemeval/")
  .option("--against <name>", "an Ollama model", TUNED_READER)
  .option("--turns <count>", "of each set", Number, 6)
  .parse()
  .opts<{ turns: number; against: string }>();

process.env.FACTLINE_MODEL = against;
const { ollamaUrl: baseUrl } = await up({ need: ["reader"], keepModels: true });
const readers = await Promise.all([EMBEDDED_READER, against].map((name) => readerFor({ name, baseUrl })));
const passages = Object.values(conversationsIn(program.args[0] ?? "")).flatMap((conversations) =>
  conversations.slice(0, count).map(({ turns }) => {
    const texts = turns.slice(0, 4).map(({ text }) => text);
    return passageOf(texts.at(-1) ?? "", { before: texts.slice(0, -1) });
  }),
);

const seconds = readers.map(() => 0);
for (const reader of readers) await reader.read(passageOf("This loads the model."));
// Turn and turn about, so that other work on the machine falls on both alike.
for (const passage of passages) {
  for (const [index, reader] of readers.entries()) {
    const start = performance.now();
    await reader.read(passage);
    seconds[index] = (seconds[index] ?? 0) + (performance.now() - start) / 1000 / passages.length;
  }
}

const texts = passages.map(({ text }) => text);
await embeddedEmbedder.embed(texts);
await (await loadReranker()).score("What did I do last week?", texts);

const [embedded = 0, other = 0] = seconds;
const figures = {
  "turns, and their sentences": `${passages.length}, ${passages.flatMap(({ sentences }) => sentences).length}`,
  [`seconds a turn: ${EMBEDDED_READER}`]: embedded.toFixed(2),
  [`seconds a turn: ${against}`]: other.toFixed(2),
  "their ratio": `1/${(other / embedded).toFixed(1)}`,
  "peak memory with all three models": `${Math.round(process.resourceUsage().maxRSS / 1024)} MB`,
};
console.log(table(Object.entries(figures), { measure: ([name]) => name, result: ([, result]) => result }));

import { basename, resolve } from "node:path";
import { ProgressBar } from "../src/cli/progress-bar.js";
import { renderCurrent, renderHistory, renderOutcomes } from "../src/cli/render.js";
import { renderImport, renderProblem } from "../src/cli/render-import.js";
import { printable, shortTime, table } from "../src/cli/table.js";
import { importFiles } from "../src/importers/index.js";
import { Factline, FactlineError, type Memory } from "../src/index.js";
import { type LocalSettings, type Need, up } from "../src/local/index.js";
import { type Round, SYSTEMS, scoreboard } from "./scoreboard.js";
import { CUSTOMER, STORY } from "./story.js";

try {
  // npm runs a script from the package's folder, and the user's path is from their own.
  const files = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
  const settings = await start(files.length > 0 ? ["neo4j", "reader", "embeddings"] : undefined);
  const factline = await Factline.open();
  const run = files.length > 0 ? readOwnNotes(factline, files, settings) : tellStory(factline, settings);
  await run.finally(() => factline.close());
} catch (error) {
  if (!(error instanceof FactlineError)) throw error;
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
}

async function tellStory(factline: Factline, settings: LocalSettings): Promise<void> {
  const memory = factline.scope("factline-story");
  await memory.drop();
  await read(factline, [STORY], { scope: memory.scope, about: CUSTOMER });
  await showFacts(memory);

  heading("Who is Mateo Quiroga's sibling? (sibling_of)");
  console.log(
    (await memory.related("Mateo Quiroga", "sibling_of")).map(({ name }) => name).join(", ") || "None known.",
  );
  showBrowser(settings);
  await showScores(scoreboard(memory, settings));
}

async function readOwnNotes(factline: Factline, files: string[], settings: LocalSettings): Promise<void> {
  const scope = process.env.FACTLINE_SCOPE || basename(files[0] ?? "").replace(/(?<=.)\.\w+$/, "");
  for (const id of await read(factline, files, { scope })) await showFacts(factline.scope(id));
  showBrowser(settings);
}

/** Returns the scopes that the notes went into. */
async function read(factline: Factline, files: string[], into: { scope: string; about?: string }): Promise<string[]> {
  heading("The notes, in the order in which they arrive");
  const report = await importFiles(factline, files, {
    ...into,
    onProblem: (problem) => console.error(renderProblem(problem)),
    onWarning: (warning) => console.error(warning),
    onReceipt(receipt, item) {
      if (item.kind === "note") {
        const { eventTime = receipt.recordedAt, origin, text } = item.note;
        console.log(printable(`${shortTime(new Date(eventTime).toJSON())}${origin ? ` (${origin})` : ""}: ${text}`));
      }
      console.log(receipt.state === "duplicate" ? "  already there" : renderOutcomes(receipt));
    },
  });
  console.log(`\n${renderImport(report)}`);
  if (report.failed + report.refused > 0) process.exitCode = 1;
  return report.scopes;
}

async function showFacts(memory: Memory): Promise<void> {
  heading(`What is true now in the scope "${memory.scope}"`);
  console.log(renderCurrent(await memory.current()));

  const [changed] = (await memory.history({ status: "superseded", limit: 1 })).facts;
  if (!changed?.validTo) return;
  const slot = { subject: changed.subject, predicate: changed.predicate, topic: changed.topic ?? undefined };
  heading("The history of one slot");
  console.log(renderHistory(await memory.history(slot)));

  const asOf = new Date((Date.parse(changed.validFrom) + Date.parse(changed.validTo)) / 2);
  heading(`The same slot as of ${shortTime(asOf.toJSON())}`);
  console.log(renderCurrent(await memory.current({ ...slot, asOf })));
}

function showBrowser({ browserUrl }: LocalSettings): void {
  if (!browserUrl) return;
  heading(`See the graph in Neo4j Browser: ${browserUrl}`);
  console.log("`npx factline browser` says how to log in, and `npx factline down` stops the servers.");
}

async function showScores(rounds: AsyncIterable<Round>): Promise<void> {
  heading("factline beside the top three notes by similarity, and by similarity and recency");
  const played: Round[] = [];
  for await (const round of rounds) {
    console.log(round.question);
    for (const system of SYSTEMS) {
      const { text, isRight } = round.replies[system];
      console.log(`  ${isRight ? "✓" : "✗"} ${system.padEnd(10)}  ${printable(text)}`);
    }
    played.push(round);
  }
  const scores = table(SYSTEMS, {
    system: (system) => system,
    right: (system) => `${played.filter(({ replies }) => replies[system].isRight).length} of ${played.length}`,
  });
  console.log(`\n${scores}`);
}

function start(need?: Need[]): Promise<LocalSettings> {
  const bar = new ProgressBar();
  return up({ need, onProgress: ({ task, done, total }) => bar.show(task, done, total) }).finally(() => bar.stop());
}

function heading(text: string): void {
  console.log(`\n== ${printable(text)}`);
}

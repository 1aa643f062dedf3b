import { setFlagsFromString } from "node:v8";
import { type Command, InvalidArgumentError } from "commander";
import type { ImportReport, ReadOptions, Survey } from "../../importers/index.js";
import { FactlineError, SOURCES } from "../../index.js";
import { ProgressBar } from "../progress-bar.js";
import { renderImport, renderProblem, renderSurvey } from "../render-import.js";
import type { ModelNeed, Session } from "../session.js";

interface Flags extends Omit<ReadOptions, "columns" | "ranks"> {
  column?: ReadOptions["columns"];
  rank?: ReadOptions["ranks"];
  scopeColumn?: string;
  dryRun?: boolean;
}

export function addImportCommands(program: Command, session: Session): void {
  program
    .command("import")
    .description("import chat exports and agents' logs, other memories, tables, Markdown and text")
    .argument("<file...>", "files, folders or zip archives")
    .option("--dry-run", "show how the files are understood, and write nothing")
    .option("--format <format>", "csv, xlsx, jsonl, json, markdown, text or zip (default: by the extension)")
    .option("--column <field=name>", "the column that holds a field, such as text=Remarks; can be repeated", pairs)
    .option("--scope-column <name>", "one scope for each value of this column")
    .option("--date-order <order>", "dmy or mdy, for dates such as 03/04/2026")
    .option("--rank <origin=source>", 'such as "billing system=system_of_record"; can be repeated', pairs)
    .option("--source <source>", `for rows that have none: ${SOURCES.join(", ")}`)
    .option("--origin <text>", "for rows that have none")
    .option("--speaker <name>", 'who "I" is, where a row does not say')
    .option("--predicate <predicate>", "make a typed claim of each row")
    .option("--topic <topic>", "for typed claims that have none")
    .option("--redact", "mask keys, tokens and passwords in every note (default: in chats and other memories)")
    .option("--no-redact", "mask none")
    .option("--no-extract", "store the notes and read no facts from them")
    .option("--no-wait", "store the notes, and leave the reading to `factline work`")
    .action(async (paths: string[], { column, rank, scopeColumn, dryRun, ...flags }: Flags) => {
      const { surveyFiles } = await import("../../importers/index.js");
      const options: ReadOptions = {
        ...flags,
        // A dry run is about the file, and can do without a scope.
        scope: session.options.scope || (dryRun ? "(not given)" : undefined),
        ...session.scopeOptions,
        columns: { ...column, ...(scopeColumn && { scope: scopeColumn }) },
        ranks: rank,
        signal: session.signal,
      };
      const survey = await surveyFiles(paths, options);
      if (dryRun) session.print(survey, renderSurvey);
      const report = dryRun ? { ...survey, failed: 0 } : await importWithProgress(session, paths, options, survey);
      if (report.refused + report.failed > 0) process.exitCode = 1;
    });
}

async function importWithProgress(
  session: Session,
  paths: string[],
  options: ReadOptions,
  { items, toRead, toEmbed, problems, refused }: Survey,
): Promise<ImportReport> {
  if (items === 0 && refused > 0) {
    const first = problems.slice(0, 5).map(renderProblem);
    const rest = refused > first.length ? [`The same or other problems refused ${refused - first.length} more.`] : [];
    throw new FactlineError("invalid_input", ["Nothing could be imported.", ...first, ...rest].join("\n"));
  }
  const { importFiles } = await import("../../importers/index.js");
  const { releaseEmbedder } = await import("../../models/embedded/embedder.js");
  const models: ModelNeed[] = toRead > 0 ? ["reader", "embeddings"] : toEmbed > 0 ? ["embeddings"] : [];
  // Beside a model the time spent on garbage is nothing, and the memory that it would hold matters.
  if (toRead > 0) setFlagsFromString("--optimize-for-size");
  const bar = new ProgressBar();
  const say = (text: string): void => {
    if (process.stderr.isTTY) bar.stop();
    console.error(text);
  };
  let done = 0;
  const report = await session
    .withFactline(models, (factline) =>
      importFiles(factline, paths, {
        ...options,
        storeFirst: toRead > 0,
        onReceipt: () => bar.show("Storing", ++done, items),
        onProgress({ stage, done, total }) {
          if (stage === "reading" && done === 0) releaseEmbedder();
          if (total > 0) bar.show(stage === "reading" ? "Reading" : "Embedding", done, total);
        },
        onProblem: (problem) => say(`error: ${renderProblem(problem)}`),
        onWarning: (warning) => say(`warning: ${renderProblem(warning)}`),
      }),
    )
    .catch((error: unknown) => {
      if (done > 0) say(`Stopped with ${done} of ${items} stored. The same command goes on from there.`);
      throw error;
    })
    .finally(() => bar.stop());
  session.print(report, renderImport);
  return report;
}

function pairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, key, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!key || !value) throw new InvalidArgumentError("It must be two names with = between them.");
  return { ...earlier, [key.trim()]: value.trim() };
}

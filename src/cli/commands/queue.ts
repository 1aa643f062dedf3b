import type { Command } from "commander";
import type { Factline, WorkOptions, WorkReport } from "../../index.js";
import { ProgressBar } from "../progress-bar.js";
import type { Session } from "../session.js";
import { lines, printable } from "../table.js";

export function addQueueCommands(program: Command, session: Session): void {
  const readWith = async (read: (factline: Factline, options: WorkOptions) => Promise<WorkReport>): Promise<void> => {
    const bar = new ProgressBar();
    let done = 0;
    const onReceipt: WorkOptions["onReceipt"] = ({ noteId, error }, { left }) => {
      if (error) session.warn(printable(`${noteId}: ${error.message}`));
      bar.show("Reading notes", ++done, done + left);
    };
    const report = await session
      .withFactline(["reader", "embeddings"], (factline) =>
        read(factline, { scope: session.options.scope, signal: session.signal, onReceipt }),
      )
      .finally(() => bar.stop());
    session.print(report, ({ read, failed, embedded, warnings }) =>
      lines(`${read} read, ${failed} failed, ${embedded} embedded.`, ...warnings),
    );
    if (report.failed > 0) process.exitCode = 1;
  };

  program
    .command("work")
    .description("read the pending and failed notes, of one scope or of all")
    .option("--watch", "keep going until interrupted")
    .option("--retry", "also try what has been given up")
    .action((given: { watch?: boolean; retry?: boolean }) =>
      readWith(async (factline, options) => {
        await (await import("../../hooks/kept-turns.js")).storeKept(factline);
        return factline.work({ ...options, ...given });
      }),
    );

  program
    .command("reread")
    .description("read again, with the present model, the notes that another model read")
    .option("--all", "also those that this model read")
    .action(({ all }: { all?: boolean }) => readWith((factline, options) => factline.reread({ ...options, all })));

  program
    .command("reembed")
    .description("replace every vector in the database with one from the present embedder")
    .action(async () => {
      const bar = new ProgressBar();
      const onProgress = (done: number): void => bar.show("Episodes embedded", done);
      const report = await session
        .withFactline(["embeddings"], (factline) => factline.reembed({ signal: session.signal, onProgress }))
        .finally(() => bar.stop());
      session.print(report, ({ embedded }) => `${embedded} embedded.`);
    });
}

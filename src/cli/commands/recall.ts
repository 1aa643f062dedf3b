import type { Command } from "commander";
import type { Recall, RecallOptions } from "../../index.js";
import { wholeNumber, withTimes } from "../options.js";
import type { Session } from "../session.js";

export function addRecallCommands(program: Command, session: Session): void {
  withTimes(program.command("recall"))
    .description("the facts and notes that bear on a question, without what is no longer true")
    .argument("<question...>")
    .option("--speaker <name>", 'who "I" is in the question')
    .option("--predicate <predicate>", "only facts with this predicate, and the notes that state them")
    .option("--max-tokens <count>", "the context's budget (default: 1,000)", wholeNumber)
    .option("--limit <count>", "the most notes to quote (default: 10)", wholeNumber)
    .option("--include-archived", "also what has faded from disuse and is not asked for by name")
    .option("--audit", "withhold nothing, and label each fact and sentence with its status")
    .action(async (words: string[], options: RecallOptions) => {
      const recalled = await session.withMemory(["embeddings"], (memory) =>
        memory.recall(words.join(" "), { ...options, signal: session.signal }),
      );
      for (const warning of recalled.warnings ?? []) session.warn(warning);
      session.print(recalled, renderRecall);
    });
}

function renderRecall({ context }: Recall): string {
  return context || "Nothing found.";
}

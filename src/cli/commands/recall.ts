import type { Command } from "commander";
import type { ExplainedNote, ProfileOptions, Recall, RecallExplanation, RecallOptions } from "../../index.js";
import { json, wholeNumber, withTimes } from "../options.js";
import { factInWords } from "../render.js";
import type { Session } from "../session.js";
import { lines, printable, table } from "../table.js";

const EXPLAINED = 20;
const SIGNALS = ["text", "meaning", "reranker", "reply", "conversation", "speaker", "period"] as const;

export function addRecallCommands(program: Command, session: Session): void {
  withTimes(program.command("recall"))
    .description("the facts and notes that bear on a question, without what is no longer true")
    .argument("<question...>")
    .option("--speaker <name>", 'who "I" is in the question')
    .option("--predicate <predicate>", "only facts with this predicate, and the notes that state them")
    .option("--metadata <json>", "only the notes whose metadata has these values, and their facts", json)
    .option("--max-tokens <count>", "the context's budget (default: 1,000)", wholeNumber)
    .option("--limit <count>", "the most notes to quote (default: 10)", wholeNumber)
    .option("--no-profile", "do not lead with the profile")
    .option("--include-archived", "also what has faded from disuse and is not asked for by name")
    .option("--audit", "withhold nothing, and label each fact and sentence with its status")
    .option("--explain", "also show how the question was read, and how each note was scored")
    .action(async (words: string[], options: RecallOptions) => {
      const profile = options.profile ? undefined : false;
      const recalled = await session.withMemory(["embeddings"], (memory) =>
        memory.recall(words.join(" "), { ...options, profile, signal: session.signal }),
      );
      for (const warning of recalled.warnings ?? []) session.warn(warning);
      session.print(recalled, renderRecall);
    });

  program
    .command("profile")
    .description("what an agent should always know: standing instructions, core facts and pinned ones")
    .option("--speaker <name>", "whose profile it is")
    .option("--max-tokens <count>", "the context's budget (default: 1,000)", wholeNumber)
    .action(async (options: ProfileOptions) =>
      session.print(
        await session.withMemory([], (memory) => memory.profile(options, session)),
        ({ context }) => context || "The profile is empty.",
      ),
    );

  for (const [verb, description] of [
    ["pin", "put a fact in the profile, and whatever value takes its place"],
    ["unpin", "take a pinned fact out of the profile"],
  ] as const) {
    program
      .command(verb)
      .description(description)
      .argument("<fact-id>", "as trace or --json shows it")
      .action(async (factId: string) =>
        session.print(
          await session.withMemory([], (memory) => memory[verb]({ factId }, session)),
          ({ fact, pinned }) => `${pinned ? "Pinned" : "Unpinned"}: ${factInWords(fact)}`,
        ),
      );
  }
}

function renderRecall({ context, explain }: Recall): string {
  return [context || "Nothing found.", ...(explain ? [renderExplanation(explain)] : [])].join("\n\n");
}

export function renderExplanation({ words, meaning, entities, period, notes }: RecallExplanation): string {
  const signal = (name: keyof ExplainedNote["signals"]) => (note: ExplainedNote) =>
    note.signals[name]?.toFixed(1) ?? "";
  const shown = notes.filter(({ outcome }, index) => index < EXPLAINED || outcome !== "left out");
  return lines(
    printable(`By full text: ${words.join(" ")}`),
    printable(`By meaning: ${meaning}`),
    entities.length > 0 && printable(`In the graph: ${entities.join(", ")}`),
    period !== null && `Period: from ${period.from ?? "the beginning"} until ${period.to ?? "now"}`,
    shown.length > 0 &&
      table(shown, {
        note: ({ noteId }) => noteId,
        score: ({ score }) => score?.toFixed(1) ?? "",
        ...Object.fromEntries(SIGNALS.map((name) => [name, signal(name)])),
        outcome: ({ outcome, follows }) => (follows === undefined ? outcome : `${outcome}; follows ${follows}`),
      }),
  );
}

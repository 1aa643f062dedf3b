import type { Command } from "commander";
import type { ConfirmInput, ConsolidateOptions, Consolidation, Review, ReviewItem, ReviewQuery } from "../../index.js";
import { REVIEW_KINDS } from "../../review/concern.js";
import { wholeNumber } from "../options.js";
import { counted, factInWords, renderReceipt } from "../render.js";
import type { Session } from "../session.js";
import { lines, printable } from "../table.js";

const HOW_TO_ANSWER = "If a fact still holds: factline confirm ID. If it never did: factline retract --fact-id ID.";

export function addReviewCommands(program: Command, session: Session): void {
  program
    .command("review")
    .description("what is probably stale or wrong, most pressing first")
    .option("--limit <count>", "the most items to show (default: 20)", wholeNumber)
    .option("--kind <kind>", REVIEW_KINDS.join(", "))
    .action(async (query: ReviewQuery) =>
      session.print(await session.withMemory([], (memory) => memory.review(query, session)), renderReview),
    );

  program
    .command("confirm")
    .description("record that a fact still holds")
    .argument("<fact-id>", "as review shows it")
    .option("--source <source>", "who confirms it (default: user_statement)")
    .option("--origin <text>")
    .action(async (factId: string, rest: Omit<ConfirmInput, "factId">) =>
      session.print(
        await session.withMemory([], (memory) => memory.confirm({ factId, ...rest }, session)),
        renderReceipt,
      ),
    );

  program
    .command("consolidate")
    .description("fold repeated notes, archive what has faded and report contradictions; no value changes")
    .option("--dry-run", "show what it would do, and change nothing")
    .action(async (options: ConsolidateOptions) =>
      session.print(
        await session.withMemory([], (memory) => memory.consolidate(options, session)),
        renderConsolidation,
      ),
    );
}

function renderReview({ items, total }: Review): string {
  if (total === 0) return "Nothing looks stale or wrong.";
  const more = total > items.length ? [`${total - items.length} more; raise --limit to see them.`] : [];
  const hint = items.some(({ facts }) => facts.length > 0) ? [HOW_TO_ANSWER] : [];
  return [...items.map(renderItem), ...more, ...hint].join("\n\n");
}

function renderItem({ kind, score, question, reason, facts, alias }: ReviewItem): string {
  const names = alias && [alias.from, alias.to].map(shellWord);
  const separator = names && [alias.from, alias.to].some((name) => name.startsWith("-")) ? "-- " : "";
  return lines(
    printable(`${score.toFixed(2)}  ${question}`),
    printable(`      ${kind.replace("_", " ")}: ${reason}`),
    ...facts.map((fact) => `      ${fact.id}  ${factInWords(fact)}`),
    names &&
      printable(
        `      if so: factline alias ${alias.kind === "topic" ? "--topic " : ""}${separator}${names.join(" ")}`,
      ),
    kind === "failed_note" && "      to try again: factline work",
  );
}

function shellWord(text: string): string {
  return /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

function renderConsolidation({ dryRun, folded, doubted, archived, changes, contradictions }: Consolidation): string {
  const unlisted = folded + doubted + archived.facts + archived.episodes - changes.length;
  const [fold, speed, archive] = dryRun ? ["Would fold", "speed", "archive"] : ["Folded", "sped", "archived"];
  return lines(
    `${fold} ${counted(folded, "repeated note")}, ${speed} the decay of ${counted(doubted, "doubtful fact")}, and ${archive} ${counted(archived.facts, "fact")} and ${counted(archived.episodes, "episode")}.`,
    ...changes.map(({ action, of, text }) => printable(`  ${action.padEnd(8)}  ${of.padEnd(7)}  ${text}`)),
    unlisted > 0 && `  and ${unlisted} more`,
    contradictions.length > 0
      ? `\nContradictions:\n${contradictions.map(renderItem).join("\n\n")}`
      : "No contradictions.",
  );
}

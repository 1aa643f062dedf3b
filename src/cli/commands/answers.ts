import type { Command } from "commander";
import type { Answer, AskOptions, ChainQuery, RelatedOptions, RelationshipOptions, Relative } from "../../index.js";
import { withKey } from "../../timeline/index.js";
import { wholeNumber, withTimes } from "../options.js";
import { factInWords } from "../render.js";
import type { Session } from "../session.js";
import { lines, printable, shortTime, table } from "../table.js";
import { renderExplanation } from "./recall.js";

export function addAnswerCommands(program: Command, session: Session): void {
  const { signal } = session;

  withTimes(program.command("related"))
    .description("who or what is tied to a name")
    .argument("<name>")
    .argument("<relation>", "a predicate, a kin word, or a role such as colleague or manager")
    .option("--direction <direction>", "which way to follow a predicate: out (default), in or both")
    .option("--topic <topic>", "follow a predicate under this topic only")
    .option("--depth <count>", "how many times over (default: 1; all the way for reports_to, depends_on)", wholeNumber)
    .option("--limit <count>", "the most results to show (default: 1,000)", wholeNumber)
    .action(async (name: string, relation: string, options: RelatedOptions) => {
      const found = await session.withMemory([], (memory) => memory.related(name, relation, { ...options, signal }));
      session.print(found, renderRelatives);
    });

  withTimes(program.command("relationship"))
    .description("what the second is to the first")
    .argument("<from>")
    .argument("<to>")
    .action(async (from: string, to: string, options: RelationshipOptions) => {
      const found = await session.withMemory([], (memory) => memory.relationship(from, to, { ...options, signal }));
      session.print(found, renderRelatives);
    });

  withTimes(program.command("query"))
    .description("follow a chain of relations")
    .argument("<from>")
    .argument("<steps...>", 'relations; "~works_at" goes backwards, and "uses#database" names a topic')
    .option("--limit <count>", "the most results to show (default: 1,000)", wholeNumber)
    .action(async (from: string, steps: string[], options: Omit<ChainQuery, "from" | "path">) => {
      const query = { ...options, from, path: steps.map(stepOf), signal };
      session.print(await session.withMemory([], (memory) => memory.query(query)), renderRelatives);
    });

  withTimes(program.command("ask"))
    .description("answer a question from the memory, with its notes cited")
    .argument("<question...>")
    .option("--speaker <name>", 'who "I" is in the question')
    .option("--max-tokens <count>", "the budget of the answering model's context (default: 500)", wholeNumber)
    .option("--explain", "also show how the question was read, and how each note was scored")
    .action(async (words: string[], options: AskOptions) => {
      const answer = await session.withMemory(["reader", "embeddings", "answers"], (memory) =>
        memory.ask(words.join(" "), { ...options, signal }),
      );
      for (const warning of answer.warnings ?? []) session.warn(printable(warning));
      session.print(answer, renderAnswer);
      if (answer.status === "unavailable") process.exitCode = 1;
    });
}

function renderAnswer({ answer, status, query, model, notes, explain }: Answer): string {
  return lines(
    printable(answer),
    status === "uncertain" && "  status uncertain",
    query && printable(`  query  ${query}`),
    model && printable(`  model  ${model}`),
    ...notes.map(({ noteId, eventTime, text }) =>
      printable(`  note   ${noteId}, ${shortTime(eventTime)}${text === null ? "" : `: "${text}"`}`),
    ),
    explain && printable(`Read as: ${explain.read ?? "no query"}`),
    ...(explain?.ignored ?? []).map((word) => printable(`Ignored: ${word}`)),
    ...(explain?.assumed ?? []).map((assumption) => printable(`Assumed: ${assumption}`)),
    explain && renderExplanation(explain),
  );
}

function stepOf(text: string): ChainQuery["path"][number] {
  const [, tilde, relation = "", topic] = /^(~)?([^#]*)(?:#(.*))?$/s.exec(text) ?? [];
  return { relation, topic, direction: tilde ? "in" : "out" };
}

function renderRelatives(relatives: readonly Relative[]): string {
  if (relatives.length === 0) return "None known.";
  return table(relatives, {
    name: ({ name, key }) => withKey(name, key),
    through: ({ path }) => path.map(factInWords).join("; "),
    assumes: ({ assumes }) => assumes,
    conflict: ({ conflict }) => conflict && "yes",
  });
}

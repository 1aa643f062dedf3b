import type { Command } from "commander";
import type { CurrentQuery, HistoryQuery, NotesQuery, Predicate } from "../../index.js";
import { keyed } from "../keyed.js";
import { json, type KeyOptions, wholeNumber, withKeys, withKnownAt, withTimes } from "../options.js";
import { renderCurrent, renderHistory, renderNotes, renderTrace } from "../render.js";
import type { Session } from "../session.js";

type Names = KeyOptions & { subject?: string; object?: string };

export function addLookUpCommands(program: Command, session: Session): void {
  const current = withTimes(withFilters(program.command("current"))).description("what holds now");
  current.action(async () => {
    const query = queryOf(current);
    session.print(await session.withMemory([], (memory) => memory.current(query, session)), renderCurrent);
  });

  const history = withKnownAt(withFilters(program.command("history")))
    .description("every period, oldest first")
    .option("--status <status>", "planned, current, superseded or ended")
    .option("--from <time>", "only periods that had not ended by then")
    .option("--to <time>", "only periods that began before then");
  history.action(async () => {
    const query = queryOf(history);
    session.print(await session.withMemory([], (memory) => memory.history(query, session)), renderHistory);
  });

  const trace = withTimes(withFilters(program.command("trace"))).description("why each current fact is believed");
  trace.action(async () => {
    const query = queryOf(trace);
    session.print(await session.withMemory([], (memory) => memory.trace(query, session)), renderTrace);
  });

  program
    .command("notes")
    .description("the notes, the latest first, or one of them whole")
    .argument("[note-id]")
    .option("--conversation <id>")
    .option("--metadata <json>", "only notes whose metadata has these values", json)
    .option("--from <time>", "only notes that were said then or later")
    .option("--to <time>", "only notes that were said before then")
    .option("--limit <count>", "the most notes to show (default: 100)", wholeNumber)
    .option("--cursor <cursor>", "go on from the page before")
    .action(async (noteId: string | undefined, query: NotesQuery) =>
      session.print(await session.withMemory([], (memory) => memory.notes({ ...query, noteId }, session)), renderNotes),
    );
}

function withFilters(command: Command): Command {
  return withKeys(command)
    .argument("[subject]")
    .argument("[predicate]")
    .option("--subject <name>", "the same as the first argument")
    .option("--predicate <predicate>", "the same as the second argument")
    .option("--object <name>")
    .option("--topic <topic>")
    .option("--limit <count>", "the most facts to show (default: 1,000)", wholeNumber)
    .option("--cursor <cursor>", "go on from the page before");
}

function queryOf(command: Command): CurrentQuery & HistoryQuery {
  const [first, predicate] = command.args as [string?, Predicate?];
  const { subject = first, object, subjectKey, objectKey, ...rest } = command.opts<Names>();
  return { subject: keyed(subject, subjectKey), predicate, object: keyed(object, objectKey), ...rest };
}

import type { Command } from "commander";
import type { Status } from "../../index.js";
import { confirm } from "../confirm.js";
import type { Session } from "../session.js";
import { lines, printable } from "../table.js";

export function addUpkeepCommands(program: Command, session: Session): void {
  program
    .command("status")
    .description("what the scope holds")
    .action(async () => session.print(await session.withMemory([], (memory) => memory.status(session)), renderStatus));

  program
    .command("drop")
    .description("delete the scope and all that is in it")
    .option("-y, --yes", "do not ask")
    .action(({ yes }: { yes?: boolean }) =>
      session.withMemory([], async (memory) => {
        await confirm(`Delete the scope "${memory.scope}" for good?`, yes);
        await memory.drop(session);
        session.print({ dropped: memory.scope }, ({ dropped }) => `Dropped ${dropped}.`);
      }),
    );
}

function renderStatus({ notes, facts, failures }: Status): string {
  const counts = (of: object): string =>
    Object.entries(of)
      .map(([name, count]) => `${count} ${name}`)
      .join(", ");
  return lines(
    `Notes: ${counts(notes)}`,
    `Facts: ${counts(facts)}`,
    ...failures.map(({ noteId, error }) => printable(`Failed: ${noteId}: ${error}`)),
  );
}

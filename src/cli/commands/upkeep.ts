import { createReadStream, createWriteStream, statSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Command } from "commander";
import { FactlineError, type Memory, type RebuildOptions } from "../../index.js";
import { confirm } from "../confirm.js";
import { counted } from "../render.js";
import { renderStatus } from "../render-status.js";
import type { Session } from "../session.js";
import { lines, printable } from "../table.js";

export function addUpkeepCommands(program: Command, session: Session): void {
  program
    .command("scopes")
    .description("the scopes that have been written to")
    .action(async () =>
      session.print(
        await session.withFactline([], (factline) => factline.scopes(session)),
        (scopes) => lines(...scopes.map(printable)) || "No scopes.",
      ),
    );

  program
    .command("status")
    .description("what the scope holds, how old and how used it is, and how much is probably stale")
    .action(async () => session.print(await session.withMemory([], (memory) => memory.status(session)), renderStatus));

  program
    .command("export")
    .description("write the scope as JSON Lines, for restore")
    .argument("[file]", "default: standard output")
    .action((file: string | undefined) =>
      withExistingScope(session, async (memory) => {
        if (file === undefined || file === "-") return pipeline(memory.export(session), process.stdout, { end: false });
        await save(memory.export(session), file).catch(explainFileError(file));
        session.print({ exported: memory.scope, file }, () => printable(`Exported ${memory.scope} to ${file}.`));
      }),
    );

  program
    .command("restore")
    .description("load an export into an empty scope")
    .argument("<file>", "or - for standard input")
    .action(async (file: string) => {
      const restored = await session.withMemory(["embeddings"], (memory) =>
        memory.restore(contentsOf(file), session).catch(explainFileError(file)),
      );
      session.print(restored, ({ notes, claims, warnings }) =>
        lines(`Restored ${counted(notes, "note")} and ${counted(claims, "claim")}.`, ...warnings),
      );
    });

  program
    .command("rebuild")
    .description("derive every edge again from the claims")
    .option("--dry-run", "count the differences, and change nothing")
    .action(async (options: RebuildOptions) =>
      session.print(
        await session.withMemory([], (memory) => memory.rebuild(options, session)),
        ({ missing, unfounded }) =>
          missing + unfounded === 0
            ? "The edges are as the claims give them."
            : `${options.dryRun ? "Would add" : "Added"} ${counted(missing, "missing edge")} and ${options.dryRun ? "remove" : "removed"} ${unfounded} that no claim supports.`,
      ),
    );

  program
    .command("drop")
    .description("delete the scope and all that is in it")
    .option("-y, --yes", "do not ask")
    .action(({ yes }: { yes?: boolean }) =>
      withExistingScope(session, async (memory) => {
        if (!yes) await confirm(printable(`Delete the scope "${memory.scope}" for good?`));
        await memory.drop(session);
        session.print({ dropped: memory.scope }, ({ dropped }) => printable(`Dropped ${dropped}.`));
      }),
    );
}

/** With a mistyped scope, a drop would seem to have deleted it, and an empty export would replace the last backup. */
function withExistingScope(session: Session, work: (memory: Memory) => Promise<void>): Promise<void> {
  const { scope } = session.options;
  return session.withFactline([], async (factline) => {
    if (scope && (await factline.scopes(session)).includes(scope)) return work(factline.scope(scope));
    const found = scope ? `There is no scope "${scope}".` : "No scope is given.";
    throw new FactlineError(scope ? "not_found" : "invalid_input", `${found} Give --scope one of \`factline scopes\`.`);
  });
}

/** An export that fails must not take the place of the last good one. A pipe or a device is written directly. */
async function save(exported: AsyncIterable<string>, file: string): Promise<void> {
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) return pipeline(exported, createWriteStream(file));
  const partial = `${file}.${process.pid}.partial`;
  try {
    await pipeline(exported, createWriteStream(partial, { mode: 0o600 }));
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
}

async function* contentsOf(file: string): AsyncGenerator<Uint8Array> {
  yield* file === "-" ? process.stdin : createReadStream(file);
}

function explainFileError(file: string): (error: unknown) => never {
  return (error) => {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    throw new FactlineError("invalid_input", `The file "${file}" cannot be used (${error.message}).`, { cause: error });
  };
}

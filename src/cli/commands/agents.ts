import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { Argument, type Command } from "commander";
import { CLIENTS, type ClientName } from "../../hooks/clients.js";
import { addressPath, hooksFolder } from "../../hooks/files.js";
import type { Installation, InstallOptions } from "../../hooks/install.js";
import type { Session } from "../session.js";
import { lines, printable, printableLines } from "../table.js";

/** How long a hook server that was killed keeps the next from starting. */
const STALE_MS = 5000;

export function addAgentCommands(program: Command, session: Session): void {
  const addInstaller = (name: string, fixed: InstallOptions): Command =>
    program
      .command(name)
      .addArgument(new Argument("<client>").choices(Object.keys(CLIENTS)))
      .option("--user", "for all of your projects, and not only the present one")
      .option("--dry-run", "show the files as they would be, and change none")
      .action(async (client: ClientName, given: InstallOptions) => {
        const { install } = await import("../../hooks/install.js");
        const options = { ...given, ...fixed, scope: session.options.scope, about: session.options.about };
        session.print(await install(client, options), (done) => render(done, client, options));
      });
  addInstaller("install", {})
    .description("give a coding agent this memory: its MCP entry and its hooks")
    .option("--speaker <name>", 'who "I" is in your prompts')
    .option("--undo", "the same as uninstall");
  addInstaller("uninstall", { undo: true }).description("take out what install wrote; the memory itself stays");

  program
    .command("hook")
    .description("answer a coding agent's hook, whose payload is on standard input")
    .option("--speaker <name>", 'who "I" is in the prompts')
    .option("--home <folder>", "in place of FACTLINE_HOME")
    .option("--no-redact", "do not mask keys, tokens and passwords")
    .action(async () => {
      const { runHook } = await import("../../hooks/hook.js");
      await runHook(process.argv.slice(2));
    });

  program.command("hook-server", { hidden: true }).action(() => serveHooks(session));
}

async function serveHooks(session: Session): Promise<void> {
  const [{ lock }, { HookServer }] = await Promise.all([import("proper-lockfile"), import("../../hooks/server.js")]);
  await mkdir(hooksFolder(), { recursive: true, mode: 0o700 });
  const lockfilePath = join(hooksFolder(), `${basename(addressPath(), ".json")}.lock`);
  const options = { lockfilePath, stale: STALE_MS, retries: { retries: 3, factor: 1, minTimeout: STALE_MS / 2 } };
  const release = await lock(hooksFolder(), { ...options, onCompromised: () => session.stop() }).catch(() => {});
  if (!release) return;
  await session
    .withFactline(["reader", "embeddings"], (factline) => new HookServer(factline).run(session.signal))
    .finally(() => release().catch(() => {}));
}

function render({ scope, changes }: Installation, client: ClientName, { undo, dryRun }: InstallOptions): string {
  if (changes.length === 0) return undo ? "factline was not installed there." : "factline is installed there already.";
  if (dryRun)
    return changes
      .map(({ path, text }) => printableLines(text ? `Would write ${path}:\n${text}` : `Would remove ${path}`))
      .join("\n");
  return lines(
    ...changes.map(({ path, text }) => printable(`${text ? "Wrote" : "Removed"} ${path}`)),
    !undo && printable(scope ? `The memory is the scope ${scope}.` : "Each Git repository gets a scope of its own."),
    !undo && `Run \`factline up\` if you have not yet. ${CLIENTS[client].afterwards}`,
  );
}

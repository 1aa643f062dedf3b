import { once } from "node:events";
import { type Command, Option } from "commander";
import { wholeNumber } from "../options.js";
import { readQueuedNotes, SERVER_MODELS } from "../queue-reader.js";
import type { Session } from "../session.js";
import { printable } from "../table.js";
import { addMcpCommand } from "./mcp.js";

const DEFAULT_PORT = 7411;

interface ServeOptions {
  host: string;
  port: number;
  token?: string;
  allowHost?: string[];
  worker: boolean;
}

export function addServeCommands(program: Command, session: Session): void {
  program
    .command("serve")
    .description("serve the JSON API and the page, for every scope or only for --scope")
    .option("--host <address>", "any but a loopback address needs a token", "127.0.0.1")
    .option("--port <port>", "0 takes any that is free", wholeNumber, DEFAULT_PORT)
    .addOption(new Option("--token <token>", "the bearer token that callers must send").env("FACTLINE_TOKEN"))
    .option("--allow-host <names...>", "further names that the server is reached by, such as a proxy's")
    .option("--no-worker", "leave the notes that did not wait to `factline work`")
    .action((options: ServeOptions) => serve(session, options));
  addMcpCommand(program, session);
}

async function serve(session: Session, { allowHost, worker, ...given }: ServeOptions): Promise<void> {
  const [{ checkAccess }, { startServer }] = await Promise.all([
    import("../../http/guards.js"),
    import("../../http/server.js"),
  ]);
  const { scope } = session.options;
  const options = { ...given, allowedHosts: allowHost, scope };
  await checkAccess(options);
  await session.withFactline(SERVER_MODELS, async (factline) => {
    const { url, close } = await startServer(factline, options);
    session.print({ url }, () => `Serving ${scope ? `the scope ${printable(scope)}` : "every scope"} at ${url}`);
    const stopped = session.signal.aborted ? Promise.resolve() : once(session.signal, "abort");
    await (worker ? readQueuedNotes(session, factline, scope) : stopped).finally(close);
  });
}

import { setTimeout as sleep } from "node:timers/promises";
import { type Command, Option } from "commander";
import { type Factline, FactlineError } from "../../index.js";
import { wholeNumber } from "../options.js";
import type { ModelNeed, Session } from "../session.js";
import { printable } from "../table.js";

const MODELS: readonly ModelNeed[] = ["reader", "embeddings"];
const DEFAULT_PORT = 7411;
const RESTART_MS = 5000;

interface ServeOptions {
  host: string;
  port: number;
  token?: string;
  allowHost?: string[];
}

export function addServeCommands(program: Command, session: Session): void {
  program
    .command("serve")
    .description("serve the JSON API and the timeline page, for every scope or only for --scope")
    .option("--host <address>", "any but a loopback address needs a token", "127.0.0.1")
    .option("--port <port>", "0 takes any that is free", wholeNumber, DEFAULT_PORT)
    .addOption(new Option("--token <token>", "the bearer token that callers must send").env("FACTLINE_TOKEN"))
    .option("--allow-host <names...>", "further names that the server is reached by, such as a proxy's")
    .action((options: ServeOptions) => serve(session, options));
}

async function serve(session: Session, { allowHost, ...given }: ServeOptions): Promise<void> {
  const [{ checkAccess }, { startServer }] = await Promise.all([
    import("../../http/guards.js"),
    import("../../http/server.js"),
  ]);
  const { scope } = session.options;
  const options = { ...given, allowedHosts: allowHost, scope };
  checkAccess(options);
  await session.withFactline(MODELS, async (factline) => {
    const { url, close } = await startServer(factline, options);
    session.print({ url }, () => `Serving ${scope ? `the scope ${printable(scope)}` : "every scope"} at ${url}`);
    await readQueuedNotes(session, factline).finally(close);
  });
}

/** Reads the notes that were stored with `wait: false`, until the session ends. A failure must not end the server. */
async function readQueuedNotes(session: Session, factline: Factline): Promise<void> {
  const { signal } = session;
  while (!signal.aborted) {
    try {
      await factline.work({
        watch: true,
        scope: session.options.scope,
        signal,
        onReceipt: ({ noteId, error }) => error && session.warn(printable(`${noteId}: ${error.message}`)),
      });
    } catch (error) {
      if (!(error instanceof FactlineError)) throw error;
      session.warn(error.message);
      await sleep(RESTART_MS, undefined, { signal }).catch(() => {});
    }
  }
}

import { once } from "node:events";
import { type Command, Option } from "commander";
import { untilAborted } from "../../abort.js";
import { projectOf } from "../../hooks/project.js";
import { type Factline, FactlineError, SOURCES, type Source } from "../../index.js";
import { readQueuedNotes, SERVER_MODELS } from "../queue-reader.js";
import type { Session } from "../session.js";

/** Clients give up on a call after about a minute, and would not learn why. */
const PATIENCE_MS = 40_000;

interface McpOptions {
  source: Source;
  speaker?: string;
  folder?: string;
  redact: boolean;
  brief?: boolean;
}

export function addMcpCommand(program: Command, session: Session): void {
  program
    .command("mcp")
    .description("serve one scope to an MCP client, on standard input and output")
    .addOption(
      new Option("--source <source>", "the rank of all that the model writes")
        .choices(SOURCES)
        .default("agent_inference"),
    )
    .option("--speaker <name>", 'who "I" is in notes and questions')
    .option("--folder <path>", "with no --scope, the scope is this folder's Git repository (default: the present one)")
    .option("--brief", "give only the short text as structured content, for a client that shows that to its model")
    .option("--no-redact", "do not mask keys, tokens and passwords")
    .action((options: McpOptions) => serve(session, options));
}

async function serve(session: Session, { folder = ".", ...options }: McpOptions): Promise<void> {
  const project = session.options.scope ? undefined : projectOf(folder);
  const scope = project?.scope ?? session.options.scope ?? "";
  const scopeOptions = { ...session.scopeOptions, about: session.options.about ?? project?.name };
  const { serveMcp } = await import("../../mcp/stdio.js");
  const store = new BackgroundStore(session, scope);
  const server = serveMcp({ ...options, memory: async () => (await store.ready()).scope(scope, scopeOptions) });
  process.stdin.once("close", () => session.stop());
  store.start();

  if (!session.signal.aborted) await once(session.signal, "abort");
  await server.close();
  await store.closed;
}

/** Starts the local servers and connects while the client is already being served. After a failure, it tries again. */
class BackgroundStore {
  closed: Promise<void> | undefined;
  #opened: Promise<Factline> | undefined;

  constructor(
    private readonly session: Session,
    private readonly scope: string,
  ) {}

  start(): Promise<Factline> {
    if (!this.#opened) {
      this.#opened = new Promise((resolve, reject) => {
        this.closed = this.session
          .withFactline(SERVER_MODELS, (factline) => {
            resolve(factline);
            return readQueuedNotes(this.session, factline, this.scope);
          })
          .catch((error: Error) => {
            this.#opened = undefined;
            if (!this.session.signal.aborted) this.session.warn(error.message);
            reject(error);
          });
      });
      this.#opened.catch(() => {});
    }
    return this.#opened;
  }

  ready(): Promise<Factline> {
    return untilAborted(this.start(), AbortSignal.timeout(PATIENCE_MS)).catch((error: unknown) => {
      if (!(error instanceof FactlineError) || error.code !== "aborted") throw error;
      throw new FactlineError(
        "setup_failed",
        "factline is still installing or starting its local servers, so nothing was done. Try again in a minute.",
      );
    });
  }
}

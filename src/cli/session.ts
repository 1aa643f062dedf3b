import type { Command } from "commander";
import { Factline, FactlineError, type Memory, type ScopeOptions } from "../index.js";
import type { LocalSettings, Need } from "../local/index.js";
import { declarationIn } from "../scope/options.js";
import { ProgressBar } from "./progress-bar.js";
import { printableLines } from "./table.js";

export type ModelNeed = Exclude<Need, "neo4j">;

interface GlobalOptions {
  scope?: string;
  about?: string;
  slot?: string[];
  json?: boolean;
}

const INTERRUPTED = 130;

/** One run of the command line: its global options, its servers and its output. */
export class Session {
  readonly #interruption = new AbortController();

  constructor(private readonly program: Command) {
    // Not `once`: signal-exit, which the local servers' code loads, kills the process if it finds no other listener.
    for (const name of ["SIGINT", "SIGTERM"])
      process.on(name, () => (this.signal.aborted ? process.exit(INTERRUPTED) : this.stop()));
  }

  get options(): GlobalOptions {
    return this.program.opts();
  }

  get scopeOptions(): ScopeOptions {
    return { about: this.options.about, topics: this.options.slot?.map(declarationIn) };
  }

  get signal(): AbortSignal {
    return this.#interruption.signal;
  }

  /** Ends the run as an interrupt would. */
  stop(): void {
    this.#interruption.abort();
  }

  /** A command that names what it needs keeps the models that are set up: only `factline up` changes them. */
  async up(need?: readonly Need[]): Promise<LocalSettings> {
    const { up } = await import("../local/index.js");
    const bar = new ProgressBar();
    return up({
      need,
      keepModels: need !== undefined,
      signal: this.signal,
      onProgress: ({ task, done, total }) => bar.show(task, done, total),
    }).finally(() => bar.stop());
  }

  /** Starts what is not running. A model that cannot be started stops nothing: a note is then kept as failed. */
  async withFactline<Result>(
    models: readonly ModelNeed[],
    work: (factline: Factline) => Promise<Result>,
  ): Promise<Result> {
    if (models.length > 0) {
      await this.up(models).catch((error: unknown) => {
        if (!(error instanceof FactlineError) || error.code === "aborted") throw error;
        this.warn(error.message);
      });
    }
    const factline = await this.#open();
    return work(factline).finally(() => factline.close());
  }

  withMemory<Result>(models: readonly ModelNeed[], work: (memory: Memory) => Promise<Result>): Promise<Result> {
    const { scope } = this.options;
    if (!scope) {
      throw new FactlineError("invalid_input", "scope: is missing. Give --scope <id>, or set FACTLINE_SCOPE.");
    }
    return this.withFactline(models, (factline) => work(factline.scope(scope, this.scopeOptions)));
  }

  /** Prints the result as JSON if that was asked for, and otherwise as `render` words it. */
  print<Result>(result: Result, render: (result: Result) => string): void {
    console.log(this.options.json ? JSON.stringify(result, null, 2) : render(result));
  }

  warn(message: string): void {
    console.error(`warning: ${printableLines(message)}`);
  }

  fail({ code, message }: FactlineError): void {
    console.error(
      this.options.json ? JSON.stringify({ error: { code, message } }) : `error: ${printableLines(message)}`,
    );
    process.exitCode = code === "aborted" ? INTERRUPTED : 1;
  }

  async #open(): Promise<Factline> {
    try {
      return await Factline.open({ signal: this.signal });
    } catch (error) {
      const isLocalAndDown =
        error instanceof FactlineError && error.code === "neo4j_unavailable" && !process.env.NEO4J_URI;
      if (!isLocalAndDown) throw error;
      await this.up(["neo4j"]);
      return Factline.open({ signal: this.signal });
    }
  }
}

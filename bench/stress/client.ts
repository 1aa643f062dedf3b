import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { FactlineOptions } from "../../src/index.js";
import type { Call, Reply, Request } from "./client-process.js";
import type { Ledger } from "./ledger.js";

/** How long after its signal a call may still be running. It allows for a process that the machine has starved. */
const GRACE_MS = 10_000;
const OPEN_TIMEOUT_MS = 180_000;
const EXPECTED_ERRORS = ["aborted", "neo4j_unavailable"];

/** A child process that has factline open. */
export class Client {
  readonly #waiting = new Map<number, (reply?: Reply) => void>();
  #process: ChildProcess | undefined;
  #opened: Promise<unknown> = Promise.resolve();
  readonly #calls = new Set<Promise<unknown>>();
  #nextId = 0;

  constructor(
    readonly name: string,
    private readonly options: FactlineOptions,
    private readonly ledger: Ledger,
  ) {}

  /** Starts the clients' processes, and has them all open the database at the same moment. */
  static async startTogether(clients: readonly Client[]): Promise<void> {
    const loaded = Promise.all(clients.map((client) => client.#spawn()));
    for (const client of clients) client.#opened = loaded.then(() => client.#open());
    await Promise.all(clients.map((client) => client.#opened));
  }

  get isBusy(): boolean {
    return this.#calls.size > 0;
  }

  /** Resolves to undefined if the call fails or its process is killed. A write may then have landed, or not. */
  async call<Result>(call: Call, timeoutMs: number): Promise<Result | undefined> {
    await this.#opened;
    const result = this.#send<Result>(call, timeoutMs);
    this.#calls.add(result);
    return result.finally(() => this.#calls.delete(result));
  }

  /** Resolves when the calls that are under way now have ended, or been reported as hung. */
  async settled(): Promise<void> {
    await Promise.all(this.#calls);
  }

  async kill(): Promise<void> {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "exit");
  }

  killAndRestart(): Promise<void> {
    this.#process?.kill("SIGKILL");
    return Client.startTogether([this]);
  }

  #spawn(): Promise<unknown> {
    const child = fork(new URL("client-process.ts", import.meta.url), {
      execArgv: ["--import", import.meta.resolve("tsx")],
    });
    this.#process = child;
    child.on("message", (reply: Reply) => this.#waiting.get(reply.id)?.(reply));
    child.on("exit", (code) => {
      if (!child.killed) this.ledger.violation("crashed", `${this.name} exited with code ${code}`);
      for (const settle of this.#waiting.values()) settle();
    });
    return once(child, "message", { signal: AbortSignal.timeout(OPEN_TIMEOUT_MS) });
  }

  async #open(): Promise<void> {
    if ((await this.#send({ verb: "open", options: this.options }, OPEN_TIMEOUT_MS)) === undefined)
      throw new Error(`${this.name} could not open the database.`);
  }

  async #send<Result>(call: Call, timeoutMs: number): Promise<Result | undefined> {
    const request: Request = { id: this.#nextId++, call, timeoutMs, clockLagMs: this.ledger.clockLagMs };
    const reply = await new Promise<Reply | undefined>((resolve) => {
      const watchdog = setTimeout(() => {
        this.ledger.violation("hung", `${this.name}: ${call.verb} outlived its signal of ${timeoutMs} ms`);
        settle();
      }, timeoutMs + GRACE_MS);
      const settle = (reply?: Reply): void => {
        clearTimeout(watchdog);
        this.#waiting.delete(request.id);
        resolve(reply);
      };
      this.#waiting.set(request.id, settle);
      this.#process?.send(request, (error) => error && settle());
    });
    if (reply && "result" in reply) return reply.result as Result;
    this.ledger.count("failedCalls", reply?.error.code ?? "killed");
    if (reply && !EXPECTED_ERRORS.includes(reply.error.code))
      this.ledger.violation("crashed", `${this.name}: ${call.verb} failed with ${reply.error.message}`);
    return undefined;
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import type { Fact, History, Receipt } from "../../src/index.js";
import { Client } from "./client.js";
import type { Entry, Ledger } from "./ledger.js";
import { ACCOUNT_SLOTS, ACCOUNTS, callOf, type Note, SCOPES, type Workload } from "./workload.js";
import type { World } from "./world.js";

const CALLS_PER_PROCESS = 2;
const PAUSE_AFTER_FAILURE_MS = 300;
const PAUSE_BETWEEN_READS_MS = 20;
const DRAIN_TIMEOUT_MS = 600_000;

export interface Crowd {
  writers: number;
  workers: number;
  readers: number;
  /** The signal of most calls. A call that Ollama leaves hanging ends by it. */
  timeoutMs: number;
}

/** The processes that write, retract, work and read, each as fast as it can. */
export class Traffic {
  readonly writers: Client[];
  readonly workers: Client[];
  readonly #readers: Client[];
  readonly #ledger: Ledger;
  readonly #retractable: Entry[] = [];
  #isRunning = true;
  #loops: Promise<unknown> | undefined;

  constructor(
    world: World,
    private readonly workload: Workload,
    private readonly crowd: Crowd,
  ) {
    this.#ledger = world.ledger;
    this.writers = world.newClients("writer", crowd.writers);
    this.workers = world.newClients("worker", crowd.workers);
    this.#readers = world.newClients("reader", crowd.readers);
  }

  /** The database is new, so all the processes race to migrate it. */
  async start(): Promise<void> {
    await Client.startTogether([...this.writers, ...this.workers, ...this.#readers]);
    for (const note of this.workload.openings()) {
      const { write } = await this.#write(this.workload.pick(this.writers), note, DRAIN_TIMEOUT_MS);
      if (write !== "acknowledged") throw new Error("The first write failed, before any fault.");
    }
    const lanes = (clients: Client[]): Client[] => clients.flatMap((client) => Array(CALLS_PER_PROCESS).fill(client));
    this.#loops = Promise.all([
      ...lanes(this.writers).map((client) => this.#repeat(() => this.#writeOrRetract(client))),
      ...this.#readers.map((client) => this.#repeat(() => this.#read(client))),
      ...this.workers.map((client) =>
        this.#repeat(() => client.call({ verb: "work", watch: true }, this.crowd.timeoutMs)),
      ),
    ]);
  }

  async stop(): Promise<void> {
    this.#isRunning = false;
    await this.#loops;
  }

  /** Reads the notes that the faults left pending or failed. */
  async drain(): Promise<void> {
    await Promise.all(this.workers.map((client) => client.call({ verb: "work", watch: false }, DRAIN_TIMEOUT_MS)));
  }

  async #repeat(step: () => Promise<unknown>): Promise<void> {
    try {
      while (this.#isRunning) if (!(await step())) await sleep(PAUSE_AFTER_FAILURE_MS);
    } catch (error) {
      this.#ledger.violation("crashed", String(error));
    }
  }

  async #writeOrRetract(client: Client): Promise<boolean> {
    const { workload } = this;
    // Some callers give up while their write is under way.
    const timeoutMs = workload.chance(0.03) ? workload.below(100) : this.crowd.timeoutMs;
    const [doomed] = workload.chance(0.1) ? this.#retractable.splice(-1 - workload.below(20), 1) : [];
    if (doomed) return this.#retract(client, doomed, timeoutMs);
    const entry = await this.#write(client, workload.next(), timeoutMs);
    if (entry.write === "acknowledged" && entry.note.noteId) this.#retractable.push(entry);
    return entry.write === "acknowledged";
  }

  async #write(client: Client, note: Note, timeoutMs: number): Promise<Entry> {
    const entry: Entry = { note, write: "sent" };
    this.#ledger.entries.push(entry);
    const before = this.#ledger.clocks.get(note.scope) ?? "";
    let receipt = await client.call<Receipt>(callOf(note), timeoutMs);
    // A caller who gave the note an id may send it again, and here another process does.
    if (!receipt && note.noteId && this.workload.chance(0.5))
      receipt = await this.workload.pick(this.writers).call<Receipt>(callOf(note), this.crowd.timeoutMs);
    if (!receipt) return entry;
    entry.write = "acknowledged";
    this.#acknowledge(note.kind, note, before, receipt.recordedAt);
    return entry;
  }

  async #retract(client: Client, entry: Entry, timeoutMs: number): Promise<boolean> {
    const { scope, noteId = "" } = entry.note;
    const before = this.#ledger.clocks.get(scope) ?? "";
    entry.retraction = "sent";
    const result = await client.call<{ recordedAt: string }>({ verb: "retract", scope, noteId }, timeoutMs);
    if (!result) return false;
    entry.retraction = "acknowledged";
    this.#acknowledge("retract", entry.note, before, result.recordedAt);
    return true;
  }

  #acknowledge(kind: string, { scope, tag }: Note, before: string, recordedAt: string): void {
    const { clocks } = this.#ledger;
    this.#ledger.count("writes", kind);
    if (recordedAt <= before)
      this.#ledger.violation("clock", `${kind} of ${tag} was recorded at ${recordedAt}, after a write at ${before}`);
    if (recordedAt > (clocks.get(scope) ?? "")) clocks.set(scope, recordedAt);
  }

  async #read(client: Client): Promise<boolean> {
    const { workload } = this;
    const verb = workload.pick(["current", "current", "current", "current", "history", "trace"] as const);
    const call = { verb, scope: workload.pick(SCOPES), subject: workload.pick(ACCOUNTS) };
    const result = await client.call<History>(call, this.crowd.timeoutMs);
    if (!result) return false;
    this.#ledger.count("reads", verb);
    if (!isWhole(result.facts))
      this.#ledger.violation("torn", `${JSON.stringify(call)} gave ${JSON.stringify(result)}`);
    return sleep(PAUSE_BETWEEN_READS_MS, true);
  }
}

/** An account's two slots tell the same story, with no gap, no overlap and an open end. */
export function isWhole(facts: readonly Fact[]): boolean {
  const [one = [], other = []] = ACCOUNT_SLOTS.map((slot) => facts.filter(({ predicate }) => predicate === slot));
  const story = (own: Fact[]): string => own.map((fact) => [fact.object, fact.validFrom, fact.validTo]).join();
  const isUnbroken = one.every(({ validTo }, index) => validTo === (one[index + 1]?.validFrom ?? null));
  return one.length > 0 && isUnbroken && story(one) === story(other);
}

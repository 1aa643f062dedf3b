import { type Factline, FactlineError, type WorkOptions } from "../index.js";

type Job = NonNullable<WorkOptions["only"]>;

/** Reads and embeds a scope's stored notes while nobody waits: one pass of each at a time, so that turns keep their order. */
export class BackgroundWork {
  readonly #passes = new Map<string, Promise<void>>();
  readonly #waiting = new Set<string>();

  constructor(
    private readonly factline: Factline,
    private readonly onError: (error: Error) => void,
  ) {}

  start(scope: string): void {
    this.#queue(scope, "embedding");
    this.#queue(scope, "reading");
  }

  async settled(): Promise<void> {
    while (this.#passes.size > 0) await Promise.all(this.#passes.values());
  }

  #queue(scope: string, only: Job): void {
    const key = `${only} ${scope}`;
    // A pass that has yet to start will find these notes too.
    if (this.#waiting.has(key)) return;
    this.#waiting.add(key);
    const pass = Promise.resolve(this.#passes.get(key))
      .then(() => this.#waiting.delete(key))
      .then(() => this.#pass(scope, only))
      .catch(this.onError)
      .finally(() => this.#passes.get(key) === pass && this.#passes.delete(key));
    this.#passes.set(key, pass);
  }

  async #pass(scope: string, only: Job): Promise<void> {
    await this.factline.work({
      ...{ scope, only, retry: "due" },
      onReceipt: ({ noteId, error }) =>
        error && this.onError(new FactlineError(error.code, `The note ${noteId} is kept, unread. ${error.message}`)),
    });
  }
}

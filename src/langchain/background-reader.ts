import { type Factline, FactlineError } from "../index.js";

/** Reads a scope's stored notes while nobody waits: one pass at a time, so that turns are read in order. */
export class BackgroundReader {
  readonly #passes = new Map<string, Promise<void>>();
  readonly #waiting = new Set<string>();

  constructor(
    private readonly factline: Factline,
    private readonly onError: (error: Error) => void,
  ) {}

  read(scope: string): void {
    // A pass that has yet to start will find these notes too.
    if (this.#waiting.has(scope)) return;
    this.#waiting.add(scope);
    const pass = Promise.resolve(this.#passes.get(scope))
      .then(() => this.#pass(scope))
      .catch(this.onError)
      .finally(() => this.#passes.get(scope) === pass && this.#passes.delete(scope));
    this.#passes.set(scope, pass);
  }

  async settled(): Promise<void> {
    while (this.#passes.size > 0) await Promise.all(this.#passes.values());
  }

  async #pass(scope: string): Promise<void> {
    this.#waiting.delete(scope);
    await this.factline.work({
      scope,
      onReceipt: ({ noteId, error }) =>
        error && this.onError(new FactlineError(error.code, `The note ${noteId} is kept, unread. ${error.message}`)),
    });
  }
}

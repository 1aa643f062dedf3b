import { isArchived, type Trace } from "../activation.js";
import type { Connection } from "../graph/index.js";
import { addUses, type Uses } from "../graph/usage.js";
import { NEVER } from "../timeline/index.js";

const FLUSH_MS = 2000;

/** Counts uses in memory and writes them in batches, so that no read waits for it. */
export class UseCounter {
  #pending = new Map<string, Uses>();
  #timer: NodeJS.Timeout | undefined;
  #written: Promise<void> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly clock: () => Date,
  ) {}

  count(scope: string, used: readonly Trace[]): void {
    const at = this.clock().getTime();
    for (const { id } of used) this.#pending.set(id, { scope, id, at, count: (this.#pending.get(id)?.count ?? 0) + 1 });
    // A use brings an archived memory back, and that should show in the next read.
    if (used.some((trace) => isArchived(trace, NEVER))) void this.flush();
    else if (used.length > 0) this.#timer ??= setTimeout(() => this.flush(), FLUSH_MS).unref();
  }

  /** Never rejects: counts that cannot be written are given up, as they only rank. */
  flush(): Promise<void> {
    const uses = [...this.#pending.values()];
    this.#pending = new Map();
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (uses.length > 0) this.#written = this.#written.then(() => addUses(this.connection, uses)).catch(() => {});
    return this.#written;
  }
}

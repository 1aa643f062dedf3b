import { match } from "ts-pattern";
import { type Factline, FactlineError, type Receipt } from "../index.js";
import { type Batch, batched } from "./batches.js";
import { type Item, needsReading, PROBLEMS_KEPT, type Problem } from "./entry.js";
import type { ReadOptions } from "./options.js";
import { readFiles } from "./read.js";

export interface ImportOptions extends ReadOptions {
  /** Called for each note and claim. Those of one scope come in the order of the files. */
  onReceipt?: (receipt: Receipt, item: Item) => void;
  /** Called for each row or file that did not go in, and each note that a model failed to read. */
  onProblem?: (problem: Problem) => void;
  onWarning?: (warning: Problem) => void;
}

/** How many notes ended in each state of a receipt. A typed claim counts as a note. */
export interface ImportReport extends Record<Receipt["state"], number> {
  /** Notes, counted above as well, that replaced an earlier version with the same id. */
  edited: number;
  /** Rows and files that did not go in. */
  refused: number;
  claims: number;
  scopes: string[];
  /** The first 100. */
  problems: Problem[];
}

/** Imports files and folders. A bad row stops nothing, and a second run adds only what the first did not. */
export function importFiles(
  factline: Factline,
  paths: string | readonly string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  return new Import(factline, options).run(paths);
}

class Import {
  readonly #counts = { read: 0, pending: 0, failed: 0, duplicate: 0, edited: 0, refused: 0, claims: 0 };
  readonly #problems: Problem[] = [];
  readonly #scopes = new Set<string>();
  /** Scopes in which an earlier run may have died while it held a note, or before it embedded one. */
  readonly #resumed = new Set<string>();
  readonly #warned = new Set<string>();

  constructor(
    private readonly factline: Factline,
    private readonly options: ImportOptions,
  ) {}

  async run(paths: string | readonly string[]): Promise<ImportReport> {
    for await (const entry of batched(readFiles(paths, this.options))) {
      await match(entry)
        .with({ kind: "note" }, (item) => this.#write(item))
        .with({ kind: "batch" }, (batch) => this.#writeBatch(batch))
        .with({ kind: "problem" }, (problem) => this.#refuse(problem))
        .with({ kind: "warning" }, ({ file, line, message }) => this.options.onWarning?.({ file, line, message }))
        .with({ kind: "remark" }, () => {})
        .exhaustive();
    }
    for (const scope of this.#resumed) await this.#finishReading(scope);
    return { ...this.#counts, scopes: [...this.#scopes], problems: this.#problems };
  }

  async #write(item: Item): Promise<void> {
    const { signal } = this.options;
    const memory = this.factline.scope(item.scope, { about: item.about, topics: this.options.topics });
    const writing =
      item.kind === "note" ? memory.remember(item.note, { signal }) : memory.assert(item.claim, { signal });
    const outcome = await writing.catch(refusalOf);
    if (outcome instanceof FactlineError) this.#refuse({ ...item, message: outcome.message });
    else this.#count(outcome, item);
  }

  async #writeBatch({ scope, about, items }: Batch): Promise<void> {
    const claims = items.map(({ claim }) => claim);
    const receipts = await this.factline
      .scope(scope, { about, topics: this.options.topics })
      .assertEach(claims, { signal: this.options.signal })
      .catch(refusalOf);
    for (const [index, item] of items.entries()) {
      const receipt = receipts instanceof FactlineError ? undefined : receipts[index];
      // One by one, a refused batch shows which row is at fault.
      if (receipt) this.#count(receipt, item);
      else await this.#write(item);
    }
  }

  async #finishReading(scope: string): Promise<void> {
    // Notes that failed in this run have just had their try.
    if (this.#counts.failed > 0) return;
    const { read, failed } = await this.factline.work({ scope, signal: this.options.signal });
    this.#counts.read += read;
    this.#counts.failed += failed;
    this.#counts.duplicate = Math.max(0, this.#counts.duplicate - read - failed);
  }

  #count(receipt: Receipt, item: Item): void {
    const { state, edited, claims, error, warnings = [] } = receipt;
    const { file, line, scope } = item;
    this.#counts[state]++;
    if (edited) this.#counts.edited++;
    this.#counts.claims += claims.filter(({ outcome }) => outcome !== "rejected").length;
    this.#scopes.add(scope);
    if (state === "duplicate" && needsReading(item)) this.#resumed.add(scope);
    if (error) this.#complain({ file, line, message: error.message });
    for (const message of warnings.filter((message) => !this.#warned.has(message))) {
      this.#warned.add(message);
      this.options.onWarning?.({ file, line, message });
    }
    this.options.onReceipt?.(receipt, item);
  }

  #refuse(problem: Problem): void {
    this.#counts.refused++;
    this.#complain(problem);
  }

  #complain({ file, line, message }: Problem): void {
    if (this.#problems.length < PROBLEMS_KEPT) this.#problems.push({ file, line, message });
    this.options.onProblem?.({ file, line, message });
  }
}

/** Bad input concerns its own row. Any other error, such as a lost server, ends the import. */
function refusalOf(error: unknown): FactlineError {
  if (error instanceof FactlineError && (error.code === "invalid_input" || error.code === "too_large")) return error;
  throw error;
}

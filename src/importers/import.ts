import { match } from "ts-pattern";
import { type Factline, FactlineError, type Receipt } from "../index.js";
import { type Batch, batched } from "./batches.js";
import { EarlierImports } from "./earlier.js";
import { type Item, needsReading, type Place, PROBLEMS_KEPT, type Problem } from "./entry.js";
import type { ReadOptions } from "./options.js";
import { readFiles } from "./read.js";
import { embedThenRead, type ImportProgress } from "./stages.js";

export interface ImportOptions extends ReadOptions {
  /** Called for each note and claim. Those of one scope come in the order of the files. */
  onReceipt?: (receipt: Receipt, item: Item) => void;
  /** Called for each row or file that did not go in, and each note that a model failed to read. */
  onProblem?: (problem: Problem) => void;
  onWarning?: (warning: Problem) => void;
  /**
   * True stores every note, then embeds them all, and then reads them, so that a long history can be searched early.
   * `onReceipt` then sees them as pending.
   */
  storeFirst?: boolean;
  /** With `storeFirst`, called as the notes are embedded and read. */
  onProgress?: (progress: ImportProgress) => void;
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
  readonly #earlier: EarlierImports;
  /** With `storeFirst`: for each scope that has work left, where its pending notes came from. */
  readonly #deferred = new Map<string, Map<string, Place>>();

  constructor(
    private readonly factline: Factline,
    private readonly options: ImportOptions,
  ) {
    this.#earlier = new EarlierImports(options.signal);
  }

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
    if (this.#deferred.size > 0) await this.#finishDeferred([paths].flat()[0] ?? "");
    else for (const scope of this.#resumed) await this.#finishReading(scope);
    return { ...this.#counts, scopes: [...this.#scopes], problems: this.#problems };
  }

  async #write(item: Item): Promise<void> {
    const { signal } = this.options;
    const memory = this.factline.scope(item.scope, { about: item.about, topics: this.options.topics });
    const isDeferred = this.options.storeFirst && item.kind === "note" && item.note.wait !== false;
    const writing =
      item.kind === "note"
        ? this.#earlier.remember(memory, isDeferred ? { ...item.note, wait: false } : item.note, item.formerId)
        : memory.assert(item.claim, { signal });
    const outcome = await writing.catch(refusalOf);
    if (outcome instanceof FactlineError) return this.#refuse({ ...item, message: outcome.message });
    if (isDeferred) this.#defer(outcome, item);
    this.#count(outcome, item);
  }

  #defer({ noteId, state }: Receipt, { scope, file, line }: Item): void {
    const places = this.#deferred.get(scope) ?? new Map();
    this.#deferred.set(scope, state === "pending" ? places.set(noteId, { file, line }) : places);
  }

  /** A note that an earlier run left unread is put down to `path`. */
  #finishDeferred(path: string): Promise<void> {
    const { signal, onProgress } = this.options;
    return embedThenRead(this.factline, [...this.#deferred.keys()], {
      ...{ signal, onProgress },
      onWarning: (message) => this.#warn({ file: path, message }),
      onReceipt: (receipt, scope) => {
        const place = this.#deferred.get(scope)?.get(receipt.noteId);
        const before = place ? "pending" : "duplicate";
        this.#counts[before] = Math.max(0, this.#counts[before] - 1);
        this.#tally(receipt, place ?? { file: path });
      },
    });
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
    this.#scopes.add(item.scope);
    if (receipt.state === "duplicate" && needsReading(item)) this.#resumed.add(item.scope);
    this.#tally(receipt, item);
    this.options.onReceipt?.(receipt, item);
  }

  #tally({ state, edited, claims, error, warnings = [] }: Receipt, { file, line }: Place): void {
    this.#counts[state]++;
    if (edited) this.#counts.edited++;
    this.#counts.claims += claims.filter(({ outcome }) => outcome !== "rejected").length;
    if (error) this.#complain({ file, line, message: error.message });
    for (const message of warnings) this.#warn({ file, line, message });
  }

  #warn(warning: Problem): void {
    if (!this.#warned.has(warning.message)) this.options.onWarning?.(warning);
    this.#warned.add(warning.message);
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

import { type Factline, FactlineError, type Receipt } from "../index.js";
import { type Item, isItem, needsReading, type Problem } from "./entry.js";
import type { ReadOptions } from "./options.js";
import { readFiles } from "./read.js";

const PROBLEMS_KEPT = 100;

export interface ImportOptions extends ReadOptions {
  /** Called for each note and claim, in the order of the files. */
  onReceipt?: (receipt: Receipt, item: Item) => void;
  /** Called for each row or file that did not go in, and each note that a model failed to read. */
  onProblem?: (problem: Problem) => void;
  onWarning?: (warning: Problem) => void;
}

/** How many notes ended in each state of a receipt. A typed claim counts as a note. */
export interface ImportReport extends Record<Receipt["state"], number> {
  /** Rows and files that did not go in. */
  refused: number;
  claims: number;
  scopes: string[];
  /** The first 100. */
  problems: Problem[];
}

/** Imports files and folders. A bad row stops nothing, and a second run adds only what the first did not. */
export async function importFiles(
  factline: Factline,
  paths: string | readonly string[],
  options: ImportOptions = {},
): Promise<ImportReport> {
  const { signal, onReceipt, onProblem, onWarning } = options;
  const counts = { read: 0, pending: 0, failed: 0, duplicate: 0, refused: 0, claims: 0 };
  const problems: Problem[] = [];
  const [scopes, resumed] = [new Set<string>(), new Set<string>()];
  const complain = ({ file, line, message }: Problem): void => {
    if (problems.length < PROBLEMS_KEPT) problems.push({ file, line, message });
    onProblem?.({ file, line, message });
  };

  for await (const entry of readFiles(paths, options)) {
    if (entry.kind === "warning") onWarning?.({ file: entry.file, line: entry.line, message: entry.message });
    if (entry.kind === "problem") {
      counts.refused++;
      complain(entry);
    }
    if (!isItem(entry)) continue;
    const memory = factline.scope(entry.scope, { about: entry.about });
    try {
      const receipt = await (entry.kind === "note"
        ? memory.remember(entry.note, { signal })
        : memory.assert(entry.claim, { signal }));
      counts[receipt.state]++;
      counts.claims += receipt.claims.filter(({ outcome }) => outcome !== "rejected").length;
      scopes.add(entry.scope);
      if (receipt.state === "duplicate" && needsReading(entry) && options.wait !== false) resumed.add(entry.scope);
      if (receipt.error) complain({ ...entry, message: receipt.error.message });
      onReceipt?.(receipt, entry);
    } catch (error) {
      if (!(error instanceof FactlineError && ["invalid_input", "too_large"].includes(error.code))) throw error;
      counts.refused++;
      complain({ ...entry, message: error.message });
    }
  }
  for (const scope of resumed) await factline.work({ scope, signal });
  return { ...counts, scopes: [...scopes], problems };
}

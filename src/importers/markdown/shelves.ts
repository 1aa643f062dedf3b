import { dirname, resolve } from "node:path";
import { plainName } from "../columns.js";
import type { DateOrder } from "../dates.js";
import { formatOf } from "../files.js";
import type { InputFile } from "../input-file.js";
import { type DecisionRecord, decisionRecordOf } from "./decision-record.js";
import { documentAt } from "./document.js";

/** The decision records of one folder. A record learns from them what replaced it, even if it is imported alone. */
export class Shelf {
  readonly #byName = new Map<string, DecisionRecord>();
  readonly #replacing = new Map<string, DecisionRecord>();

  constructor(records: readonly DecisionRecord[]) {
    for (const record of records) {
      for (const key of [record.name, numberIn(record.name), record.name.replace(/^(adr\W*)?\d+/i, "")])
        if (key) this.#byName.set(plainName(key), record);
    }
    for (const record of records.filter(({ standing }) => standing !== "undecided")) {
      for (const old of record.predecessors.flatMap((reference) => this.#find(reference) ?? []))
        if (old !== record) this.#replacing.set(old.name, record);
    }
  }

  /** The record that this one names as its successor. */
  namedBy({ name, successors }: DecisionRecord): DecisionRecord | undefined {
    return successors.map((reference) => this.#find(reference)).find((found) => found && found.name !== name);
  }

  /** The record that says it supersedes this one. */
  replacing({ name }: DecisionRecord): DecisionRecord | undefined {
    return this.#replacing.get(name);
  }

  #find(reference: string): DecisionRecord | undefined {
    return this.#byName.get(plainName(reference)) ?? this.#byName.get(numberIn(reference) ?? " ");
  }
}

/** Reads each folder once. */
export class Shelves {
  readonly #shelves = new Map<string, Shelf>();

  async around(file: InputFile, order?: DateOrder): Promise<Shelf> {
    const folder = resolve(dirname(file.path));
    const shelf = this.#shelves.get(folder) ?? new Shelf(await recordsAmong(await file.neighbours(), order));
    this.#shelves.set(folder, shelf);
    return shelf;
  }
}

async function recordsAmong(files: readonly InputFile[], order: DateOrder | undefined): Promise<DecisionRecord[]> {
  const records: DecisionRecord[] = [];
  for (const file of files.filter(({ path }) => formatOf(path) === "markdown")) {
    // A file that cannot be read says so when its own turn comes.
    const record = await documentAt(file)
      .then((document) => decisionRecordOf(file.path, document, order))
      .catch(() => undefined);
    if (record) records.push(record);
  }
  return records;
}

function numberIn(text: string): string | undefined {
  return /^(?:adr|record|decision)?[\s#_-]*0*(\d+)/i.exec(text)?.[1];
}

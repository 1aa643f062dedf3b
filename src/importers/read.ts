import { getSystemErrorMap } from "node:util";
import { match } from "ts-pattern";
import { throwIfAborted } from "../abort.js";
import { FactlineError } from "../index.js";
import { parse } from "../scope/fields.js";
import { Admission } from "./admission.js";
import { contentsOf } from "./archive.js";
import { type Entry, type Finding, isItem, problem, warning } from "./entry.js";
import { filesAt, formatOf, NotUnderstood, noFormat } from "./files.js";
import { fileAt, type InputFile } from "./input-file.js";
import { readJson } from "./json-formats.js";
import { readMarkdown, readPlainText, Shelves } from "./markdown/index.js";
import { type Format, type ReadOptions, readOptionsSchema } from "./options.js";
import { readRows } from "./rows.js";
import { csvRows } from "./tables/csv.js";
import { readWorkbook } from "./tables/xlsx.js";
import { Zip } from "./zip.js";

/** Streams what files and folders hold, as it would be written. It needs no server. */
export async function* readFiles(paths: string | readonly string[], given: ReadOptions = {}): AsyncGenerator<Entry> {
  const options = parse(readOptionsSchema, given, "options");
  const reading = new Reading(options);
  for (const path of [paths].flat()) {
    const files = await filesAt(path, options.format).catch(complaintOf);
    if (typeof files === "string") {
      yield { ...problem(files), file: path };
      continue;
    }
    for (const file of files) {
      const format = formatOf(file) === "zip" ? "zip" : (options.format ?? formatOf(file));
      for await (const entry of reading.entriesOf(fileAt(file), format, file === path)) {
        throwIfAborted(given.signal);
        yield entry;
      }
    }
  }
}

class Reading {
  readonly #admission: Admission;
  readonly #shelves = new Shelves();

  constructor(private readonly options: ReadOptions) {
    this.#admission = new Admission(options);
  }

  /** A file that the user did not name is only passed over if it is not understood. */
  async *entriesOf(file: InputFile, format: Format | undefined, isNamed: boolean): AsyncGenerator<Entry> {
    try {
      yield* format === "zip"
        ? this.#unpack(file, isNamed)
        : this.#admit(file, this.#findingsOf(file, format, isNamed));
    } catch (error) {
      const isPassedOver = error instanceof NotUnderstood && !isNamed;
      const message = isPassedOver ? warning(`Passed over. ${error.message}`) : problem(complaintOf(error));
      yield { ...message, file: file.path };
    }
  }

  async *#admit({ path }: InputFile, findings: AsyncIterable<Finding>): AsyncGenerator<Entry> {
    this.#admission.startFile();
    let isBare = true;
    for await (const found of findings) {
      isBare &&= found.kind === "remark" || found.kind === "warning";
      const isWritable = found.kind === "note" || found.kind === "claim";
      yield isWritable ? this.#admission.admit(found, path) : { ...found, file: path };
    }
    if (isBare) yield { ...warning("It holds no notes."), file: path };
  }

  async *#unpack({ path }: InputFile, isNamed: boolean): AsyncGenerator<Entry> {
    const zip = await Zip.open(path, "a zip archive");
    try {
      const { format } = this.options;
      const { files, isExport, leftOut } = contentsOf(zip, path, format === "zip" ? undefined : format);
      if (!isExport && !isNamed) throw new NotUnderstood("It is not an export. To import what it holds, name it.");
      if (leftOut) yield { ...warning(leftOut), file: path };
      let isBare = true;
      for (const file of files) {
        for await (const entry of this.entriesOf(file, formatOf(file.path), isExport)) {
          isBare &&= !isItem(entry) && entry.kind !== "problem";
          yield entry;
        }
      }
      if (isBare) throw new NotUnderstood("None of its files holds notes or claims.");
    } finally {
      zip.close();
    }
  }

  #findingsOf(file: InputFile, format: Exclude<Format, "zip"> | undefined, isNamed: boolean): AsyncIterable<Finding> {
    const { options } = this;
    return match(format)
      .with("csv", () => readRows(() => csvRows(file, options), options))
      .with("xlsx", () => readWorkbook(file, options))
      .with("jsonl", "json", (format) => readJson(file, format, { ...options, isNamed }))
      .with("markdown", () => readMarkdown(file, options, this.#shelves))
      .with("text", () => readPlainText(file, options))
      .with(undefined, () => {
        throw new NotUnderstood(noFormat(file.path));
      })
      .exhaustive();
  }
}

/** Why a file could not be read. Any other error is thrown on. */
function complaintOf(error: unknown): string {
  if (error instanceof FactlineError && error.code !== "aborted") return error.message;
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  if (!reason) throw error;
  return `It cannot be read: ${reason}.`;
}

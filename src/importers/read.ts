import { getSystemErrorMap } from "node:util";
import { match } from "ts-pattern";
import { throwIfAborted } from "../abort.js";
import { FactlineError } from "../index.js";
import { parse } from "../scope/fields.js";
import { Admission } from "./admission.js";
import { CHATS, readChat } from "./chats/index.js";
import { columnsOf, noColumns } from "./columns.js";
import { csvRows } from "./csv.js";
import { type Entry, type Finding, problem, remark, warning } from "./entry.js";
import { filesAt, formatOf, NotUnderstood, noFormat } from "./files.js";
import { jsonItems, jsonLines, type Rows } from "./json.js";
import { readMarkdown, Shelves } from "./markdown/index.js";
import { type ReadOptions, readOptionsSchema } from "./options.js";
import { readRows } from "./rows.js";

const ROWS_LOOKED_AT = 20;

type FileOptions = ReadOptions & { isNamed: boolean };

/** Streams what files and folders hold, as it would be written. It needs no server. */
export async function* readFiles(paths: string | readonly string[], given: ReadOptions = {}): AsyncGenerator<Entry> {
  const options = parse(readOptionsSchema, given, "options");
  const admission = new Admission(options);
  const shelves = new Shelves();
  for (const path of [paths].flat()) {
    const files = await filesAt(path, options.format).catch(complaintOf);
    if (typeof files === "string") {
      yield { ...problem(files), file: path };
      continue;
    }
    for (const file of files) {
      admission.startFile();
      let isBare = true;
      try {
        for await (const found of findingsOf(file, { ...options, isNamed: file === path }, shelves)) {
          throwIfAborted(given.signal);
          isBare &&= found.kind === "remark" || found.kind === "warning";
          yield found.kind === "note" || found.kind === "claim" ? admission.admit(found, file) : { ...found, file };
        }
        if (isBare) yield { ...warning("It holds no notes."), file };
      } catch (error) {
        const isPassedOver = error instanceof NotUnderstood && file !== path;
        yield { ...(isPassedOver ? warning(`Passed over. ${error.message}`) : problem(complaintOf(error))), file };
      }
    }
  }
}

function findingsOf(file: string, options: FileOptions, shelves: Shelves): AsyncIterable<Finding> {
  return match(options.format ?? formatOf(file))
    .with("csv", () => readRows(() => csvRows(file, options), options))
    .with("jsonl", () => readJson(() => jsonLines(file), file, options))
    .with("json", () => readJson(() => jsonItems(file), file, options))
    .with("markdown", () => readMarkdown(file, options, shelves))
    .with(undefined, () => {
      throw new NotUnderstood(noFormat(file));
    })
    .exhaustive();
}

/** Chats are told from notes by their first rows. */
async function* readJson(rows: () => Rows, file: string, options: FileOptions): AsyncGenerator<Finding> {
  let keys: string[] | undefined;
  let hasNotes = false;
  let seen = 0;
  for await (const row of rows()) {
    if (++seen > ROWS_LOOKED_AT) break;
    if (row.kind !== "row") continue;
    const chat = CHATS.find(({ recognises }) => recognises(row.cells));
    if (chat) return yield* readChat(chat, rows(), file, options);
    const { text, subject } = columnsOf(Object.keys(row.cells), options.columns, Boolean(options.predicate));
    keys ??= Object.keys(row.cells);
    hasNotes ||= text !== undefined || subject !== undefined;
  }
  if (seen === 0) throw new NotUnderstood("It is empty.");
  // Most .json files that lie in a folder are settings, and some have keys such as "description".
  if (!options.isNamed && !options.format && formatOf(file) === "json")
    throw new NotUnderstood("It is not a chat export. To import it as notes, name it.");
  if (keys && !hasNotes) throw new NotUnderstood(noColumns(keys));
  yield remark("JSON, with a note or a typed claim in each object.");
  yield* readRows(rows, options);
}

/** Why a file could not be read. Any other error is thrown on. */
function complaintOf(error: unknown): string {
  if (error instanceof FactlineError && error.code !== "aborted") return error.message;
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  if (!reason) throw error;
  return `It cannot be read: ${reason}.`;
}

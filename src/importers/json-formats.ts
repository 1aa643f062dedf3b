import { CHATS } from "./chats/index.js";
import { columnsOf, noColumns } from "./columns.js";
import { type Finding, remark } from "./entry.js";
import { NotUnderstood } from "./files.js";
import type { InputFile } from "./input-file.js";
import { type JsonFormat, jsonItems, jsonLines, jsonLists, type Rows } from "./json.js";
import { MEMORIES } from "./memories/index.js";
import type { ReadOptions } from "./options.js";
import { readRows } from "./rows.js";

const FORMATS: readonly JsonFormat[] = [...CHATS, ...MEMORIES];
/** The keys under which an export that is one large object keeps its rows. */
const LISTS = ["conversations", "results", "memories", "entities", "relations"];
const ROWS_LOOKED_AT = 20;

/** Other programs' files are told from notes by their first rows. */
export async function* readJson(
  file: InputFile,
  kind: "json" | "jsonl",
  options: ReadOptions & { isNamed: boolean },
): AsyncGenerator<Finding> {
  const rows = (): Rows => (kind === "json" ? jsonItems(file) : jsonLines(file));
  // The keys of the first rows, and nothing for one that is not an object.
  let first: (string[] | undefined)[] = [];
  for (const candidate of kind === "json" ? [(): Rows => jsonLists(file, LISTS), rows] : [rows]) {
    first = [];
    for await (const row of candidate()) {
      const format = row.kind === "row" && FORMATS.find(({ recognises }) => recognises(row.cells));
      if (format) return yield* format.read(candidate, file, options);
      if (first.push(row.kind === "row" ? Object.keys(row.cells) : undefined) === ROWS_LOOKED_AT) break;
    }
  }
  if (first.length === 0) throw new NotUnderstood("It is empty.");
  // Most .json files that lie in a folder are settings, and some have keys such as "description".
  if (!options.isNamed && !options.format && kind === "json")
    throw new NotUnderstood("It is not an export of chats or memories. To import it as notes, name it.");
  const keys = first.filter((own) => own !== undefined);
  const hasNotes = keys
    .map((own) => columnsOf(own, options.columns, Boolean(options.predicate)))
    .some(({ text, subject }) => text !== undefined || subject !== undefined);
  if (keys[0] && !hasNotes) throw new NotUnderstood(noColumns(keys[0]));
  yield remark("JSON, with a note or a typed claim in each object.");
  yield* readRows(rows, options);
}

import { CsvError, parse } from "csv-parse/sync";
import { FactlineError } from "../index.js";
import { type Columns, columnsOf, listOf, noColumns, plainName } from "./columns.js";
import { type Message, problem, quoted, remark } from "./entry.js";
import { NotUnderstood } from "./files.js";
import type { Rows } from "./json.js";
import { IMPORT_LIMITS } from "./limits.js";
import type { ReadOptions } from "./options.js";
import { type Line, linesOf } from "./text.js";

/** A tab comes first: with one column every separator fits, and a tab is the least likely to be part of a note. */
const SEPARATORS = { "\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars" } as const;
type Separator = keyof typeof SEPARATORS;

const LINES_ABOVE_HEADER = 50;
const BAD_QUOTE = 'A quote in it is not closed. Inside a quoted cell, write a quote twice: "".';

interface Header {
  line: number;
  separator: Separator;
  names: string[];
  columns: Columns;
}

interface Cells {
  kind: "cells";
  line: number;
  cells: string[];
}

/** The rows of a table, whatever its separator and whatever stands above its header. */
export async function* csvRows(file: string, options: ReadOptions): Rows {
  const { line: headerLine, separator, names } = await headerOf(file, options);
  yield remark(`A table separated by ${SEPARATORS[separator]}, with its header on line ${headerLine}.`);
  for await (const record of recordsOf(file, separator, headerLine)) {
    if (record.kind !== "cells") {
      yield record;
      continue;
    }
    const { line, cells } = record;
    const width = widthOf(cells);
    const isHeaderAgain = names.every((name, index) => name === cells[index]?.trim());
    if (width === 0 || isHeaderAgain) continue;
    if (width > names.length) {
      yield problem(
        `It has ${width} cells, and the header ${names.length}. Quote a cell that holds ${SEPARATORS[separator]}.`,
        line,
      );
    } else if (cells.length < widthOf(names) && width === 1) {
      yield problem(`It has one cell, and the header ${widthOf(names)}.`, line);
    } else {
      yield { kind: "row", line, cells: Object.fromEntries(names.map((name, index) => [name, cells[index]])) };
    }
  }
}

/** The first line that names the columns needed. A title such as "Notes" is passed over for a fuller line below it. */
async function headerOf(file: string, options: ReadOptions): Promise<Header> {
  const candidates: Header[] = [];
  for await (const found of linesOf(file, IMPORT_LIMITS.rowLength)) {
    if (found.kind !== "line") continue;
    if (found.line > LINES_ABOVE_HEADER) break;
    for (const separator of Object.keys(SEPARATORS) as Separator[]) {
      const names = cellsOf(found.text, separator)?.map((name) => name.trim()) ?? [];
      if (widthOf(names) === 0 || names.length > IMPORT_LIMITS.columns) continue;
      const columns = columnsOf(names, options.columns, Boolean(options.predicate));
      candidates.push({ line: found.line, separator, names, columns });
    }
  }
  const [header] = candidates
    .filter(({ columns }) => columns.text !== undefined || columns.subject !== undefined)
    .sort(byFit);
  const [widest] = candidates.sort((a, b) => widthOf(b.names) - widthOf(a.names));
  const names = (header ?? widest)?.names.filter(Boolean) ?? [];
  const lacking = Object.values(options.columns ?? {}).find((name) => !names.map(plainName).includes(plainName(name)));
  if (names.length === 0) throw new NotUnderstood(`It has no header of 1 to ${IMPORT_LIMITS.columns} columns.`);
  if (lacking) throw new NotUnderstood(`It has no column ${quoted(lacking)}, only ${listOf(names)}.`);
  if (!header) throw new NotUnderstood(noColumns(names));
  const twice = Object.values(header.columns).find((name) => names.indexOf(name) !== names.lastIndexOf(name));
  if (twice) throw new FactlineError("invalid_input", `It has two columns called ${quoted(twice)}. Rename one.`);
  return header;
}

function byFit(a: Header, b: Header): number {
  return Object.keys(b.columns).length - Object.keys(a.columns).length || a.line - b.line;
}

/**
 * A quoted cell can span lines. Each record is parsed alone, so that a quote that is never closed costs one row, and
 * not all those up to the next quote.
 */
async function* recordsOf(file: string, separator: Separator, afterLine: number): AsyncGenerator<Cells | Message> {
  let open: Line[] = [];
  let length = 0;

  function* take(next: Line): Generator<Cells | Message> {
    const [first] = open;
    const togglesQuote = next.text.split('"').length % 2 === 0;
    if (!first) {
      const cells = cellsOf(next.text, separator);
      if (cells) yield { kind: "cells", line: next.line, cells };
      else if (togglesQuote) [open, length] = [[next], next.text.length];
      else yield problem(BAD_QUOTE, next.line);
      return;
    }
    open.push(next);
    length += next.text.length + 1;
    if (!togglesQuote && length <= IMPORT_LIMITS.rowLength) return;
    const cells = togglesQuote && cellsOf(open.map(({ text }) => text).join("\n"), separator, { isStrict: true });
    if (!cells) return yield* giveUp();
    open = [];
    yield { kind: "cells", line: first.line, cells };
  }

  function* giveUp(): Generator<Cells | Message> {
    const [first, ...rest] = open;
    open = [];
    if (first) yield problem(BAD_QUOTE, first.line);
    for (const line of rest) yield* take(line);
  }

  for await (const found of linesOf(file, IMPORT_LIMITS.rowLength)) {
    if (found.kind !== "line") yield found;
    else if (found.line > afterLine) yield* take(found);
  }
  while (open.length > 0) yield* giveUp();
}

function cellsOf(record: string, separator: Separator, { isStrict = false } = {}): string[] | undefined {
  if (!record.includes('"')) return record.split(separator);
  try {
    const [cells, more] = parse(record, {
      delimiter: separator,
      ltrim: true,
      relax_quotes: !isStrict,
      record_delimiter: "\n",
    });
    return more ? undefined : cells;
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** Spreadsheets pad rows with empty cells. */
function widthOf(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

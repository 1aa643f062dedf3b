import { FactlineError } from "../../index.js";
import { type Columns, columnsOf, listOf, noColumns, plainName } from "../columns.js";
import { type Message, problem, quoted } from "../entry.js";
import { NotUnderstood } from "../files.js";
import type { Rows } from "../json.js";
import { IMPORT_LIMITS } from "../limits.js";
import type { ReadOptions } from "../options.js";

export const LINES_ABOVE_HEADER = 50;

/** A line of a table. */
export interface Cells {
  kind: "cells";
  line: number;
  cells: string[];
}

interface Header {
  line: number;
  names: string[];
  columns: Columns;
}

/** The first line that names the columns needed. A title such as "Notes" is passed over for a fuller line below it. */
export function headerAmong<Line extends Cells>(lines: readonly Line[], options: ReadOptions): Line & Header {
  const candidates = lines
    .filter(({ cells }) => widthOf(cells) > 0 && cells.length <= IMPORT_LIMITS.columns)
    .map((line) => {
      const names = line.cells.map((name) => name.trim());
      return { ...line, names, columns: columnsOf(names, options.columns, Boolean(options.predicate)) };
    });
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

/** `advice` is for a row that is wider than the header. */
export async function* rowsUnder({ names }: Header, records: AsyncIterable<Cells | Message>, advice: string): Rows {
  for await (const record of records) {
    if (record.kind !== "cells") {
      yield record;
      continue;
    }
    const { line, cells } = record;
    const width = widthOf(cells);
    const isHeaderAgain = names.every((name, index) => name === cells[index]?.trim());
    if (width === 0 || isHeaderAgain) continue;
    if (width > names.length) {
      yield problem(`It has ${width} cells, and the header ${names.length}. ${advice}`, line);
    } else if (cells.length < widthOf(names) && width === 1) {
      yield problem(`It has one cell, and the header ${widthOf(names)}.`, line);
    } else {
      yield { kind: "row", line, cells: Object.fromEntries(names.map((name, index) => [name, cells[index]])) };
    }
  }
}

/** Spreadsheets pad rows with empty cells. */
function widthOf(cells: readonly string[]): number {
  return cells.findLastIndex((cell) => cell.trim() !== "") + 1;
}

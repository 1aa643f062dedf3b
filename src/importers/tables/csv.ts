import { CsvError, parse } from "csv-parse/sync";
import { type Message, problem, remark } from "../entry.js";
import type { InputFile } from "../input-file.js";
import type { Rows } from "../json.js";
import { IMPORT_LIMITS } from "../limits.js";
import type { ReadOptions } from "../options.js";
import { type Line, linesOf } from "../text.js";
import { type Cells, headerAmong, LINES_ABOVE_HEADER, rowsUnder } from "./table.js";

/** A tab comes first: with one column every separator fits, and a tab is the least likely to be part of a note. */
const SEPARATORS = { "\t": "tabs", ",": "commas", ";": "semicolons", "|": "bars" } as const;
type Separator = keyof typeof SEPARATORS;

const BAD_QUOTE = 'A quote in it is not closed. Inside a quoted cell, write a quote twice: "".';

/** The rows of a table, whatever its separator and whatever stands above its header. */
export async function* csvRows(file: InputFile, options: ReadOptions): Rows {
  const header = headerAmong(await firstLinesOf(file), options);
  const separators = SEPARATORS[header.separator];
  yield remark(`A table separated by ${separators}, with its header on line ${header.line}.`);
  yield* rowsUnder(header, recordsOf(file, header.separator, header.line), `Quote a cell that holds ${separators}.`);
}

/** Each as it would be with each separator. */
async function firstLinesOf(file: InputFile): Promise<(Cells & { separator: Separator })[]> {
  const lines: (Cells & { separator: Separator })[] = [];
  for await (const found of linesOf(file, IMPORT_LIMITS.rowLength)) {
    if (found.kind !== "line") continue;
    if (found.line > LINES_ABOVE_HEADER) break;
    for (const separator of Object.keys(SEPARATORS) as Separator[])
      lines.push({ kind: "cells", line: found.line, separator, cells: cellsOf(found.text, separator) ?? [] });
  }
  return lines;
}

/**
 * A quoted cell can span lines. Each record is parsed alone, so that a quote that is never closed costs one row, and
 * not all those up to the next quote.
 */
async function* recordsOf(file: InputFile, separator: Separator, afterLine: number): AsyncGenerator<Cells | Message> {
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

import { FactlineError } from "../../index.js";
import { type Finding, type Message, problem, quoted, remark, warning } from "../entry.js";
import { NotUnderstood } from "../files.js";
import type { InputFile } from "../input-file.js";
import type { Rows } from "../json.js";
import type { ReadOptions } from "../options.js";
import { readRows } from "../rows.js";
import { Zip } from "../zip.js";
import { mergesIn, recordsIn } from "./sheet.js";
import { type Cells, headerAmong, LINES_ABOVE_HEADER, rowsUnder } from "./table.js";
import { type Sheet, type Workbook, workbookIn } from "./workbook.js";

/** Each sheet is a table. One that is hidden, or has no column for notes or claims, is passed over with a warning. */
export async function* readWorkbook({ path }: InputFile, options: ReadOptions): AsyncGenerator<Finding> {
  const zip = await Zip.open(path, "an .xlsx workbook without a password");
  try {
    const workbook = await workbookIn(zip);
    const passedOver: string[] = [];
    for (const sheet of workbook.sheets) {
      const label = workbook.sheets.length > 1 ? `Sheet ${quoted(sheet.name)}: ` : "";
      try {
        for await (const found of readSheet(zip, workbook, sheet, options))
          yield "message" in found ? { ...found, message: label + found.message } : found;
      } catch (error) {
        if (!(error instanceof FactlineError)) throw error;
        if (error instanceof NotUnderstood) passedOver.push(label + error.message);
        else yield problem(label + error.message);
      }
    }
    if (passedOver.length === workbook.sheets.length) throw new NotUnderstood(passedOver[0] ?? "It has no sheet.");
    for (const reason of passedOver) yield warning(`Passed over. ${reason}`);
  } finally {
    zip.close();
  }
}

async function* readSheet(zip: Zip, workbook: Workbook, sheet: Sheet, options: ReadOptions): AsyncGenerator<Finding> {
  if (sheet.isHidden) throw new NotUnderstood("It is hidden.");
  const first: Cells[] = [];
  for await (const record of recordsIn(zip, workbook, sheet)) {
    if ((record.line ?? 0) > LINES_ABOVE_HEADER) break;
    if (record.kind === "cells") first.push(record);
  }
  const header = headerAmong(first, options);
  const merges = await mergesIn(zip, sheet);

  async function* records(): AsyncGenerator<Cells | Message> {
    for await (const record of recordsIn(zip, workbook, sheet, merges)) {
      if ((record.line ?? 0) <= header.line) continue;
      // A workbook does not store the empty cells at a row's end.
      if (record.kind === "cells") while (record.cells.length < header.names.length) record.cells.push("");
      yield record;
    }
  }
  yield remark(`A sheet with its header in row ${header.line}.`);
  yield* readRows((): Rows => rowsUnder(header, records(), "Give the last columns a header."), options);
}

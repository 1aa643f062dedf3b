import { match } from "ts-pattern";
import { groupBy } from "../../collections.js";
import { type Message, problem } from "../entry.js";
import { IMPORT_LIMITS } from "../limits.js";
import { tooLong } from "../text.js";
import type { Zip } from "../zip.js";
import type { Cells } from "./table.js";
import { elementsOf, lettersOf, type Sheet, type Workbook } from "./workbook.js";
import { type Element, elementsIn } from "./xml.js";

const DAY_SECONDS = 86_400;

/** Cells of one column that are merged. Only the first has the value, which a reader sees beside each row. */
export interface Merge {
  column: number;
  first: number;
  last: number;
}

export async function mergesIn(zip: Zip, { part }: Sheet): Promise<Merge[]> {
  return (await elementsOf(zip, part, ["mergeCell"])).flatMap(({ attributes: { ref = "" } }) => {
    const [, column = "", first, last] = /^([A-Z]+)(\d+):[A-Z]+(\d+)$/.exec(ref) ?? [];
    return Number(last) > Number(first) ? [{ column: columnOf(column), first: Number(first), last: Number(last) }] : [];
  });
}

/** A sheet's rows, with each cell as the text that a CSV file would have. */
export async function* recordsIn(
  zip: Zip,
  workbook: Workbook,
  { part }: Sheet,
  merges: readonly Merge[] = [],
): AsyncGenerator<Cells | Message> {
  const fill = merging(merges);
  let [line, column, cells] = [0, -1, [] as string[]];
  let [value, isFormula, fault] = [undefined as string | undefined, false, ""];
  for await (const elements of elementsIn(() => zip.bytesOf(part))) {
    for (const element of elements) {
      const { name, attributes } = element;
      if (name === "v") value = element.text;
      else if (name === "t") value = (value ?? "") + lettersOf(element);
      else if (name === "f") isFormula = element.parent?.name === "c";
      else if (name === "c") {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        const text = value ? textOf(value, attributes, workbook) : "";
        if (isFormula && !value && attributes.t !== "str")
          fault = "A formula in it was never worked out. Open the workbook in a spreadsheet, and save it.";
        else if (text !== "" && column >= IMPORT_LIMITS.columns)
          fault = `It has a cell past the limit of ${IMPORT_LIMITS.columns} columns.`;
        else if (text !== "") cells[column] = text;
        [value, isFormula] = [undefined, false];
      } else if (name === "row") {
        line = Number(attributes.r) || line + 1;
        if (cells.reduce((length, cell) => length + cell.length, 0) > IMPORT_LIMITS.rowLength)
          fault = tooLong(IMPORT_LIMITS.rowLength);
        if (fault) yield problem(fault, line);
        else if (cells.length > 0) yield { kind: "cells", line, cells: fill(line, cells) };
        [column, cells, fault] = [-1, [], ""];
      }
    }
  }
}

/** Gives each row, in their order, the values of the merged cells beside it. */
function merging(merges: readonly Merge[]): (line: number, cells: string[]) => string[] {
  const starting = groupBy(merges, ({ first }) => first);
  const open = new Map<number, { last: number; text: string }>();
  return (line, cells) => {
    for (const { column, last } of starting.get(line) ?? [])
      if (cells[column]) open.set(column, { last, text: cells[column] });
    for (const [column, { last, text }] of open) {
      if (last < line) open.delete(column);
      else cells[column] ||= text;
    }
    return Array.from(cells, (cell) => cell ?? "");
  };
}

function textOf(value: string, { t: type = "n", s: style }: Element["attributes"], workbook: Workbook): string {
  if (type === "b") return value === "1" ? "true" : "false";
  const number = Number(value);
  if (type !== "n" || !Number.isFinite(number))
    return (type === "s" ? (workbook.texts[number] ?? "") : value).replace(/\r\n?/g, "\n");
  const time = new Date(workbook.epoch + Math.round(number * DAY_SECONDS) * 1000).toJSON() ?? value;
  // A spreadsheet shows 15 digits, and so hides the noise of binary fractions.
  const digits = (number: number): string => String(Number(number.toPrecision(15)));
  return match(workbook.styles[Number(style)] ?? "plain")
    .with("date", () => time.replace(/(T00:00:00)?\.000Z$/, ""))
    .with("time", () => (number < 1 ? time.slice(11, 19).replace(/:00$/, "") : digits(number)))
    .with("percent", () => `${digits(number * 100)}%`)
    .with("plain", () => (/^\d+$/.test(value) ? value : digits(number)))
    .exhaustive();
}

/** "A1" is in column 0, and "AB7" in column 27. */
function columnOf(reference: string): number {
  return (
    [...reference.replace(/[^A-Z]/g, "")].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) - 1
  );
}

import Table from "cli-table3";

export type Cell = string | number | null | undefined;

const NO_LINES = Object.fromEntries(
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid middle"
    .split(" ")
    .map((name) => [name, ""]),
);

/** Aligned columns under a header. A column with nothing in it is left out. */
export function table<Row>(rows: readonly Row[], columns: Record<string, (row: Row) => Cell>): string {
  const filled = Object.entries(columns)
    .map(([head, cellOf]) => ({ head, cells: rows.map((row) => printable(String(cellOf(row) ?? ""))) }))
    .filter(({ cells }) => cells.some(Boolean));
  const layout = new Table({
    head: filled.map(({ head }) => head.toUpperCase()),
    chars: NO_LINES,
    style: { head: [], border: [], "padding-left": 0, "padding-right": 2 },
  });
  for (const index of rows.keys()) layout.push(filled.map(({ cells }) => cells[index]));
  return layout.toString().replace(/ +$/gm, "");
}

/** Users' text on one line, and with no control character that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

export function printableLines(text: string): string {
  return text.split("\n").map(printable).join("\n");
}

/** An ISO time as short as it can be: midnight is left out, and so is the year 1 of a timeless fact. */
export function shortTime(iso: string | null | undefined): string {
  if (!iso || iso.startsWith("0001-01-01")) return "";
  return iso.endsWith("T00:00:00.000Z") ? iso.slice(0, 10) : `${iso.slice(0, 10)} ${iso.slice(11, 16)}Z`;
}

export function lines(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n");
}

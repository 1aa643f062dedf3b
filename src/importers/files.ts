import { readdir, stat } from "node:fs/promises";
import { extname, join } from "node:path";
import { compareText } from "../collections.js";
import { FactlineError } from "../index.js";
import { IMPORT_LIMITS } from "./limits.js";
import { FORMATS, type Format } from "./options.js";

const EXTENSIONS = new Map<string, Format>([
  [".csv", "csv"],
  [".tsv", "csv"],
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
  [".json", "json"],
  [".md", "markdown"],
  [".markdown", "markdown"],
  [".txt", "text"],
  [".xlsx", "xlsx"],
  [".zip", "zip"],
]);

const KNOWN_EXTENSIONS = [...EXTENSIONS.keys()].join(", ");

export function formatOf(file: string): Format | undefined {
  return EXTENSIONS.get(extname(file).toLowerCase());
}

export function noFormat(file: string): string {
  if (/\.(tar|t?gz|bz2|xz|7z|rar)$/i.test(file))
    return "Of archives only .zip is read. Unpack it, and import the folder.";
  if (/\.(xls[bm]?|ods|numbers)$/i.test(file)) return "Save this spreadsheet as .xlsx or CSV, and import that.";
  return `Its name ends in none of ${KNOWN_EXTENSIONS}. Give --format: ${FORMATS.join(", ")}.`;
}

/** A file holds nothing that is a note or a claim. Among a folder's files, that is no failure. */
export class NotUnderstood extends FactlineError {
  constructor(message: string) {
    super("invalid_input", message);
  }
}

/** The file itself, or a folder's files in the order of their names. Hidden ones and links are passed over. */
export async function filesAt(path: string, format?: Format): Promise<string[]> {
  const found = await stat(path);
  if (found.isFile()) return [path];
  if (!found.isDirectory())
    throw new FactlineError("invalid_input", "It is not a file or a folder. Save what a pipe gives to a file first.");
  const files = (await filesUnder(path, 0)).filter(
    (file) => formatOf(file) && (format ?? formatOf(file)) === formatOf(file),
  );
  if (files.length > 0) return files;
  throw new FactlineError(
    "not_found",
    `It holds no ${format ? `${format} file` : `file that ends in ${KNOWN_EXTENSIONS}`}.`,
  );
}

/** Hidden files and folders, and those that programs leave behind: `~$Book.xlsx` is Excel's lock. */
export function isPassedOver(name: string): boolean {
  return /^(\.[^.]|~\$|node_modules$|__MACOSX$)/.test(name);
}

async function filesUnder(folder: string, depth: number): Promise<string[]> {
  if (depth > IMPORT_LIMITS.folderDepth)
    throw new FactlineError("too_large", `Its folders go deeper than the limit of ${IMPORT_LIMITS.folderDepth}.`);
  const children = await readdir(folder, { withFileTypes: true });
  const files: string[][] = [];
  for (const child of children.sort((a, b) => compareText(a.name, b.name))) {
    if (isPassedOver(child.name)) continue;
    if (child.isDirectory()) files.push(await filesUnder(join(folder, child.name), depth + 1));
    else if (child.isFile()) files.push([join(folder, child.name)]);
  }
  return files.flat();
}

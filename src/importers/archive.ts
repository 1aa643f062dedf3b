import { posix } from "node:path";
import { compareText, groupBy } from "../collections.js";
import { listOf } from "./columns.js";
import { formatOf, isPassedOver, NotUnderstood } from "./files.js";
import type { InputFile } from "./input-file.js";
import { IMPORT_LIMITS } from "./limits.js";
import type { Format } from "./options.js";
import type { Zip } from "./zip.js";

/** ChatGPT and Claude.ai number the file in a large export. `memories.json` is Claude.ai's, and Mem0's OpenMemory's. */
const EXPORTED = /(^|\/)(conversations(-\d+)?|memories(\/[^/]+)?)\.json$/;
const NAMES_SHOWN = 5;

export interface Contents {
  files: InputFile[];
  /** Whether it is what a chat program or another memory exported. */
  isExport: boolean;
  /** Says which files are not among `files`, if any. */
  leftOut?: string;
}

/** An archive is read like a folder. Of an export only the talk is read: its other files are not the user's notes. */
export function contentsOf(zip: Zip, path: string, format?: Format): Contents {
  const names = zip.names
    .filter((name) => !name.endsWith("/") && !name.split("/").some(isPassedOver))
    .sort(compareText);
  const exported = format === undefined || format === "json" ? names.filter((name) => EXPORTED.test(name)) : [];
  const isReadable = (name: string): boolean => {
    const own = formatOf(name);
    return own !== undefined && own !== "zip" && own !== "xlsx" && own === (format ?? own);
  };
  const taken = new Set(exported.length > 0 ? exported : names.filter(isReadable));
  const others = names.filter((name) => !taken.has(name));
  const listed = `${listOf(others.slice(0, NAMES_SHOWN))}${others.length > NAMES_SHOWN ? " and more" : ""}`;
  const advice = others.some((name) => /\.(zip|xlsx)$/i.test(name))
    ? " To import an archive or a workbook that is inside it, unpack it first."
    : "";
  if (taken.size === 0)
    throw new NotUnderstood(
      others.length > 0 ? `It holds only ${listed}, in no format to import.${advice}` : "It is empty.",
    );
  zip.assertFits([...taken], IMPORT_LIMITS.archiveBytes);

  const isVault = zip.names.some((name) => name.split("/").includes(".obsidian"));
  const files = [...taken].map(
    (name): InputFile => ({
      path: `${path}/${name}`,
      packed: { archive: path, name, isVault },
      bytes: () => zip.bytesOf(name),
      neighbours: async () => folders.get(posix.dirname(`${path}/${name}`)) ?? [],
    }),
  );
  const folders: Map<string, InputFile[]> = groupBy(files, (file) => posix.dirname(file.path));
  const count = others.length === 1 ? "1 file in it is" : `${others.length} files in it are`;
  return {
    files,
    isExport: exported.length > 0,
    leftOut: others.length > 0 ? `${count} left out: ${listed}.${advice}` : undefined,
  };
}

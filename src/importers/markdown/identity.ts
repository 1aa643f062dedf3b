import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { type DateOrder, dateIn, isoDateOf } from "../dates.js";
import type { InputFile } from "../input-file.js";
import { type Document, sectionOf } from "./document.js";

const ISO_DAY = /\d{4}-\d\d-\d\d/;

/** A file's path from its Git repository's folder on, which is the same in every clone, or else its whole path. */
export function idOf({ path: given, packed }: InputFile): string {
  const path = realpathSync(packed?.archive ?? given);
  const repository = folderWith(".git", path);
  const id = (repository ? relative(dirname(repository), path) : path).replaceAll(sep, "/");
  return packed ? `${id}/${packed.name}` : id;
}

/** Whether it is a note of an Obsidian vault. */
export function isInVault({ path, packed }: InputFile): boolean {
  return packed ? packed.isVault : folderWith(".obsidian", realpathSync(path)) !== undefined;
}

/** The nearest folder above a file that holds this name. */
function folderWith(name: string, file: string): string | undefined {
  let folder = dirname(file);
  while (folder !== dirname(folder) && !existsSync(join(folder, name))) folder = dirname(folder);
  return folder === dirname(folder) ? undefined : folder;
}

/** The date that a document states, or else the one in its file's name. A checkout resets the file's own times. */
export function dateOf(file: string, document: Document, order?: DateOrder): string | undefined {
  const stated =
    document.properties.get("date") ?? document.properties.get("created") ?? sectionOf(document, /^date$/i)?.[0];
  if (!stated || !/\d/.test(stated.text)) return dateIn(ISO_DAY.exec(basename(file))?.[0]);
  try {
    return isoDateOf(stated.text, order);
  } catch (error) {
    const first = dateIn(ISO_DAY.exec(stated.text)?.[0]);
    if (first) return first;
    throw error;
  }
}

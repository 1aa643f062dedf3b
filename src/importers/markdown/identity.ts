import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { type DateOrder, dateIn, isoDateOf } from "../dates.js";
import { type Document, sectionOf } from "./document.js";

const ISO_DAY = /\d{4}-\d\d-\d\d/;

/** A file's path from its Git repository's folder on, which is the same in every clone, or else its whole path. */
export function idOf(file: string): string {
  const path = realpathSync(file);
  let folder = dirname(path);
  while (folder !== dirname(folder) && !existsSync(join(folder, ".git"))) folder = dirname(folder);
  return (folder === dirname(folder) ? path : relative(dirname(folder), path)).replaceAll(sep, "/");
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

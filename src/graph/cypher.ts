import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Predicate } from "../../predicates/index.js";
import { packageRoot } from "../package-root.js";

export const CYPHER_FOLDER = join(packageRoot, "cypher");
export const CHALLENGER = "CHALLENGER";
export const PAST_BELIEF = "PAST_BELIEF";

const files = new Map<string, string>();

/** A file under `cypher/`, with its fragments filled in. */
export function readCypher(path: string): string {
  return readFileSync(join(CYPHER_FOLDER, path), "utf8").replace(/\{\{> ([a-z-]+)\}\}/g, (_, fragment: string) =>
    load("fragments", fragment).trim(),
  );
}

function load(folder: string, name: string): string {
  const path = `${folder}/${name}.cypher`;
  const text = files.get(path) ?? readCypher(path);
  files.set(path, text);
  return text;
}

/**
 * A query from `cypher/queries`. Blanks are for what Cypher cannot take as a parameter, or plans badly as one:
 * relationship types and index options. Users' text never goes into a blank.
 */
export function cypher(name: string, blanks: Record<string, number | readonly string[]> = {}): string {
  return Object.entries(blanks).reduce(
    (text, [blank, value]) =>
      text.replaceAll(`{{${blank}}}`, typeof value === "number" ? String(value) : value.join("|") || "NO_TYPE"),
    `${load("queries", name)}// query: ${name}\n`,
  );
}

export function nameOfQuery(query: string): string {
  return /\/\/ query: (\S+)/.exec(query)?.[1] ?? "schema";
}

/** `query` inside the one statement that also takes its scope's lock. */
export function withLock(query: string, lock: "with-lock" | "with-write-lock" = "with-lock"): string {
  return load("queries", lock).replace("{{query}}", () => query);
}

export function typeOf(predicate: Predicate): string {
  return predicate.toUpperCase();
}

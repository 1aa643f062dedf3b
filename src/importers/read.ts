import { getSystemErrorMap } from "node:util";
import { match } from "ts-pattern";
import { throwIfAborted } from "../abort.js";
import { FactlineError } from "../index.js";
import { parse } from "../memory/fields.js";
import { Admission } from "./admission.js";
import { type Entry, type Finding, problem, warning } from "./entry.js";
import { filesAt, formatOf, KNOWN_EXTENSIONS, NotUnderstood } from "./files.js";
import { jsonItems, jsonLines } from "./json.js";
import { FORMATS, type ReadOptions, readOptionsSchema } from "./options.js";
import { readRows } from "./rows.js";

/** Streams what files and folders hold, as it would be written. It needs no server. */
export async function* readFiles(paths: string | readonly string[], given: ReadOptions = {}): AsyncGenerator<Entry> {
  const options = parse(readOptionsSchema, given, "options");
  const admission = new Admission(options);
  for (const path of [paths].flat()) {
    const files = await filesAt(path, options.format).catch(complaintOf);
    if (typeof files === "string") {
      yield { ...problem(files), file: path };
      continue;
    }
    for (const file of files) {
      admission.startFile();
      try {
        for await (const found of findingsOf(file, options)) {
          throwIfAborted(given.signal);
          yield found.kind === "note" || found.kind === "claim" ? admission.admit(found, file) : { ...found, file };
        }
      } catch (error) {
        const isPassedOver = error instanceof NotUnderstood && file !== path;
        yield { ...(isPassedOver ? warning(`Passed over. ${error.message}`) : problem(complaintOf(error))), file };
      }
    }
  }
}

function findingsOf(file: string, options: ReadOptions): AsyncIterable<Finding> {
  return match(options.format ?? formatOf(file))
    .with("jsonl", () => readRows(() => jsonLines(file), options))
    .with("json", () => readRows(() => jsonItems(file), options))
    .otherwise(() => {
      throw new NotUnderstood(`Its name ends in none of ${KNOWN_EXTENSIONS}. Give --format: ${FORMATS.join(", ")}.`);
    });
}

/** Why a file could not be read. Any other error is thrown on. */
function complaintOf(error: unknown): string {
  if (error instanceof FactlineError && error.code !== "aborted") return error.message;
  const [, reason] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? [];
  if (!reason) throw error;
  return `It cannot be read: ${reason}.`;
}

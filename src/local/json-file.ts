import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { FactlineError, messageOf } from "../errors.js";

export async function readJson<T>(path: string): Promise<T | undefined> {
  if (!existsSync(path)) return undefined;
  try {
    return JSON.parse(await readFile(path, "utf8"));
  } catch (cause) {
    const message = `${path} cannot be read as JSON (${messageOf(cause)}). Repair it, or restore it from a backup.`;
    throw new FactlineError("setup_failed", message, { cause });
  }
}

/** Atomic, and for the owner's eyes only: these files hold passwords. */
export async function writeJson<T>(path: string, value: T): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomic(path, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
}

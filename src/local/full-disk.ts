// When the disk fills during a commit, Neo4j 5.26 has written a part of it, refuses all further work, and keeps the whole
// commit in a buffer. If space is freed and it is then stopped gently, it appends that buffer after the part, and can
// never read its log again. A log that merely breaks off is one that it recovers from.
import { existsSync } from "node:fs";
import { open, readdir, statfs, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Context } from "./context.js";

const LEAST_FREE = 8 * 2 ** 20;
/** A disk fills at the end of a block. */
const BLOCK = 512;
/** Twice the largest buffer that Neo4j gives its log. */
const TAIL = 8 * 2 ** 20;
/** Fewer equal bytes could be chance. */
const SHORTEST_PART = 32;

const logsOf = ({ home }: Context): string => join(home, "neo4j", "data", "transactions");

/** What to say if the disk of the native Neo4j's transaction log is full. */
export async function fullDiskOf(context: Context): Promise<string | undefined> {
  const folder = logsOf(context);
  if (!existsSync(folder)) return undefined;
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize >= LEAST_FREE) return undefined;
  return `The disk of ${folder} is full. Free some space, but delete nothing in that folder. Then run \`factline up\`.`;
}

/** Cuts off the log's second copy of the commit that filled the disk, and keeps it in a file. False if there is none. */
export async function mendLog(context: Context): Promise<boolean> {
  const folder = join(logsOf(context), "neo4j");
  const names = existsSync(folder) ? await readdir(folder) : [];
  const logs = names.filter((name) => /^neostore\.transaction\.db\.\d+$/.test(name));
  const last = logs.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).at(-1);
  if (!last) return false;
  const file = await open(join(folder, last), "r+");
  try {
    const { size } = await file.stat();
    const start = Math.max(0, size - (size % BLOCK) - TAIL);
    const { buffer: tail } = await file.read(Buffer.alloc(size - start), { position: start });
    const cut = secondCopyIn(tail);
    if (cut === undefined) return false;
    await writeFile(join(context.home, "neo4j", `${last}.cut-at-${start + cut}`), tail.subarray(cut));
    await file.truncate(start + cut);
    return true;
  } finally {
    await file.close();
  }
}

/** The last end of a block after which the bytes begin again with all that came just before it. */
export function secondCopyIn(log: Buffer): number | undefined {
  for (let cut = log.length - 1 - ((log.length - 1) % BLOCK); cut > 0; cut -= BLOCK) {
    const copy = log.subarray(cut);
    const opening = copy.subarray(0, SHORTEST_PART);
    const before = log.subarray(Math.max(0, cut - copy.length), cut);
    const part = before.subarray(Math.max(0, before.indexOf(opening)));
    const isCopy = opening.length === SHORTEST_PART && part.length >= SHORTEST_PART && new Set(opening).size > 4;
    if (isCopy && part.equals(copy.subarray(0, part.length))) return cut;
  }
  return undefined;
}

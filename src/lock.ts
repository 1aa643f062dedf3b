import { mkdir } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import type { Task } from "./progress.js";

/** A holder refreshes its lock while it lives, so this is only how long a killed one keeps others waiting. */
const STALE_MS = 30_000;

/** Runs `work` while no other process or call holds the lock on `path`, which need not exist. */
export async function withLock<T>(context: Task, path: string, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const release = await acquire(context, path);
  try {
    return await work();
  } finally {
    await release();
  }
}

async function acquire({ signal, report }: Task, path: string): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await lock(path, { realpath: false, stale: STALE_MS, update: 5_000 });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (attempt === 20) report({ task: `Waiting for another factline to finish with ${basename(path)}` });
    await sleep(100, undefined, { signal });
  }
}

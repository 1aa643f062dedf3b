import type { WriteTransaction } from "../graph/index.js";

type Work<Result> = (tx: WriteTransaction) => Promise<Result>;

class RolledBack extends Error {}

/** Runs `work` in a transaction that `write` opens and, in a dry run, rolls it back. The result is the same either way. */
export async function perform<Result>(
  write: (work: Work<Result>) => Promise<Result>,
  dryRun: boolean | undefined,
  work: Work<Result>,
): Promise<Result> {
  if (!dryRun) return write(work);
  try {
    return await write(async (tx) => {
      throw new RolledBack("A dry run", { cause: await work(tx) });
    });
  } catch (error) {
    if (error instanceof RolledBack) return error.cause as Result;
    throw error;
  }
}

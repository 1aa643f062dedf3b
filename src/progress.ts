/** A step of the set-up. `done` and `total` are bytes, and are there only while something is being transferred. */
export interface Progress {
  task: string;
  done?: number;
  total?: number;
}

/** Slow work that someone watches, and may stop. */
export interface Task {
  signal: AbortSignal;
  report: (event: Progress) => void;
}

const REPORT_EVERY_MS = 100;
const WORTH_REPORTING_BYTES = 4_000_000;

/** Passes bytes through and, if there are many, reports how many have gone by. */
export async function* reporting(
  context: Task,
  task: string,
  total: number | undefined,
  chunks: AsyncIterable<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  if (total !== undefined && total < WORTH_REPORTING_BYTES) return yield* chunks;
  let done = 0;
  let reportedAt = 0;
  for await (const chunk of chunks) {
    if (Date.now() - reportedAt >= REPORT_EVERY_MS) {
      context.report({ task, done, total });
      reportedAt = Date.now();
    }
    done += chunk.length;
    yield chunk;
  }
  context.report({ task, done, total: done });
}

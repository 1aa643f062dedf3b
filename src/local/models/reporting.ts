import type { Context } from "../context.js";

const REPORT_EVERY_MS = 100;
const WORTH_REPORTING_BYTES = 4_000_000;

/** Passes bytes through and, if there are many, reports how many have gone by. */
export async function* reporting(
  context: Context,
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

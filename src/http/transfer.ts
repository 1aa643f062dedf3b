import { Readable } from "node:stream";
import type { Context } from "hono";
import { z } from "zod";
import type { Memory, Restored } from "../index.js";

export const JSON_LINES = "application/jsonl";

export const restored: z.ZodType<Restored> = z.object({
  notes: z.number(),
  claims: z.number(),
  warnings: z.array(z.string()),
});

/** Waits for the first line, so that a database that is down still gets its status. */
export async function answerExport(context: Context, memory: Memory): Promise<Response> {
  const lines = memory.export({ signal: context.req.raw.signal })[Symbol.asyncIterator]();
  const first = await lines.next();
  const body = Readable.from({ [Symbol.asyncIterator]: () => lines }, { objectMode: false });
  body.unshift(first.value);
  return context.body(Readable.toWeb(body) as ReadableStream, 200, { "Content-Type": JSON_LINES });
}

export async function answerRestore(context: Context, memory: Memory): Promise<Response> {
  return context.json(
    await memory.restore([new Uint8Array(await context.req.arrayBuffer())], { signal: context.req.raw.signal }),
  );
}

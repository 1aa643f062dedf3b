import { channel } from "node:diagnostics_channel";

/** The name of the `node:diagnostics_channel` that gets a `TraceEvent` for each query and model call. */
export const TRACE_CHANNEL = "factline";

/** It holds no text of a user's, not even a scope's id. */
export interface TraceEvent {
  kind: "query" | "model";
  /** The query's file in `cypher/queries`, or the model's name. */
  name: string;
  durationMs: number;
  failed: boolean;
}

const events = channel(TRACE_CHANNEL);

export async function traced<Result>(
  kind: TraceEvent["kind"],
  name: string,
  work: () => PromiseLike<Result>,
): Promise<Result> {
  const began = performance.now();
  let failed = true;
  try {
    const result = await work();
    failed = false;
    return result;
  } finally {
    events.publish({ kind, name, durationMs: performance.now() - began, failed } satisfies TraceEvent);
  }
}

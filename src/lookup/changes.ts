import { z } from "zod";
import { latestRecordTimes } from "../graph/record-times.js";
import { LIMITS } from "../limits.js";
import type { ScopeContext } from "../scope/context.js";
import { type CallOptions, parse } from "../scope/fields.js";
import { isoOf } from "../timeline/index.js";

const DEFAULT_LIMIT = 1000;

export const changesSchema = z.strictObject({
  limit: z.int().min(1).max(LIMITS.pageSize).optional().describe("How many of the latest to return. Default: 1,000."),
});
export type ChangesQuery = z.input<typeof changesSchema>;

export interface Changes {
  /** Oldest first. */
  times: string[];
}

export interface Auditing {
  /** When a claim or an alias was recorded or retracted: the values of `knownAt` at which an answer can change. */
  changes(query?: ChangesQuery & CallOptions, options?: CallOptions): Promise<Changes>;
}

export function auditing(context: ScopeContext): Auditing {
  return {
    async changes(given = {}, options) {
      const { limit = DEFAULT_LIMIT } = parse(changesSchema, given);
      const times = await context.read((tx) => latestRecordTimes(tx, limit), given.signal ?? options?.signal);
      return { times: times.reverse().map(isoOf) };
    },
  };
}

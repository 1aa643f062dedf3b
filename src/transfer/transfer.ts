import { z } from "zod";
import { dropSome } from "../graph/index.js";
import { type ByAge, type Status, statusOf } from "../review/status.js";
import type { ScopeContext } from "../scope/context.js";
import { type CallOptions, parse } from "../scope/fields.js";
import type { ExportSource } from "./lines.js";
import { type Rebuilt, rebuild } from "./rebuild.js";
import type { Restored } from "./restore.js";

export type { ByAge, ExportSource, Rebuilt, Restored, Status };

export const rebuildSchema = z.strictObject({
  dryRun: z.boolean().optional().describe("Count the differences, and change nothing."),
});
export type RebuildOptions = z.input<typeof rebuildSchema>;

export interface Upkeep {
  status(options?: CallOptions): Promise<Status>;
  /** The scope's log as JSON Lines, each with its newline. Vectors are left out. */
  export(options?: CallOptions): AsyncIterable<string>;
  /** Loads an export into this scope, which must be empty. If it fails, the scope is left empty. */
  restore(source: ExportSource, options?: CallOptions): Promise<Restored>;
  /** Derives all edges, past beliefs included, again from the claims, and counts those that differed. */
  rebuild(given?: RebuildOptions & CallOptions, options?: CallOptions): Promise<Rebuilt>;
  /** Deletes the scope and all that is in it. */
  drop(options?: CallOptions): Promise<void>;
}

export function upkeep(context: ScopeContext): Upkeep {
  return {
    status: ({ signal } = {}) => statusOf(context, signal),

    async *export({ signal } = {}) {
      yield* (await import("./export.js")).exportLines(context, signal);
    },

    restore: async (source, { signal } = {}) => (await import("./restore.js")).restore(context, source, signal),

    rebuild: async (given = {}, options) =>
      rebuild(context, parse(rebuildSchema, given).dryRun ?? false, given.signal ?? options?.signal),

    async drop({ signal } = {}) {
      await context.runtime.uses.flush();
      while (await context.delete(dropSome, signal));
    },
  };
}

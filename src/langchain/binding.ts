import { z } from "zod";
import { type Factline, FactlineError, type Memory, type ScopeOptions } from "../index.js";

/** What a run can say in its `context`. */
export const contextSchema = z.object({ scope: z.string().optional(), speaker: z.string().optional() });
export type MemoryContext = z.output<typeof contextSchema>;

/** A `scope` or `speaker` that is given here holds for every run, whatever its context says. */
export interface Binding extends MemoryContext, ScopeOptions {}

export function bind(
  factline: Factline,
  { scope, speaker, about, aliases, topics }: Binding,
  context: MemoryContext | undefined,
): { memory: Memory; speaker: string | undefined } {
  const id = scope ?? context?.scope;
  if (id === undefined) {
    throw new FactlineError(
      "invalid_input",
      "scope: is missing. Run the agent with { context: { scope } }, or bind one with the `scope` option.",
    );
  }
  return { memory: factline.scope(id, { about, aliases, topics }), speaker: speaker ?? context?.speaker };
}

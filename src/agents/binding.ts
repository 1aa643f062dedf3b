import { z } from "zod";
import { type Factline, FactlineError, type Memory, type ScopeOptions, type Source } from "../index.js";

/** What a run can say of itself. */
export const contextSchema = z.object({
  scope: z.string().optional(),
  speaker: z.string().optional(),
  /** Pronouns resolve against the earlier turns of the same one. */
  conversation: z.string().optional(),
  /** When the turn was said. Default: now. */
  time: z.union([z.string(), z.date()]).optional(),
  /** The speaker's, such as "Asia/Tokyo". It decides which day "today" is. Default: UTC. */
  timeZone: z.string().optional(),
});
export type MemoryContext = z.output<typeof contextSchema>;

/** What is given here holds for every run, whatever its context says. */
export interface Binding extends Omit<MemoryContext, "time">, ScopeOptions {
  /** False stores keys, tokens and passwords as they are. By default they are masked. */
  redact?: boolean;
}

export interface ToolsOptions extends Binding {
  /** The rank of all that the agent writes. Default: agent_inference, which overrules no one else. */
  source?: Source;
}

export interface Bound extends Omit<MemoryContext, "scope"> {
  readonly memory: Memory;
  readonly redact: boolean;
}

export function bind(factline: Factline, binding: Binding, context: MemoryContext = {}): Bound {
  const { scope = context.scope, speaker = context.speaker, about, aliases, topics, redact = true } = binding;
  const { conversation = context.conversation, timeZone = context.timeZone } = binding;
  if (scope === undefined) {
    throw new FactlineError(
      "invalid_input",
      "scope: is missing. Run the agent with { context: { scope } }, or bind one with the `scope` option.",
    );
  }
  const memory = factline.scope(scope, { about, aliases, topics });
  return { memory, speaker, conversation, time: context.time, timeZone, redact };
}

import { type JSONSchema7, jsonSchema, type ToolSet, tool } from "ai";
import { bind, type ToolsOptions } from "../agents/binding.js";
import type { Factline } from "../index.js";
import { AGENT_TOOLS, TOOLS } from "../verbs/tools.js";

export interface MemoryToolsOptions extends ToolsOptions {
  scope: string;
}

/** Each tool's output is a short text. They cost nothing to make, so make them for each user's request. */
export function memoryTools(factline: Factline, { source, ...binding }: MemoryToolsOptions): ToolSet {
  const bound = bind(factline, binding);
  const entries = AGENT_TOOLS.map((name) => {
    const { description, schema, call } = TOOLS[name];
    const made = tool({
      description,
      inputSchema: jsonSchema<unknown>(schema as JSONSchema7),
      execute: async (given, { abortSignal }) => (await call({ ...bound, source, signal: abortSignal }, given)).text,
    });
    return [`memory_${name}`, made];
  });
  return Object.fromEntries(entries);
}

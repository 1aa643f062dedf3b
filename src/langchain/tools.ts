import type { RunnableConfig } from "@langchain/core/runnables";
import { type StructuredTool, tool } from "@langchain/core/tools";
import type { JSONSchema } from "@langchain/core/utils/json_schema";
import { bind, type MemoryContext, type ToolsOptions } from "../agents/binding.js";
import type { Factline } from "../index.js";
import { tidied } from "../verbs/flat.js";
import { AGENT_TOOLS, TOOLS } from "../verbs/tools.js";

export type MemoryToolsOptions = ToolsOptions;

/** Each tool gives the model a short text, and puts the library's whole result in the message's `artifact`. */
export function memoryTools(factline: Factline, { source, ...binding }: MemoryToolsOptions = {}): StructuredTool[] {
  return AGENT_TOOLS.map((name) => {
    const { description, schema, call } = TOOLS[name];
    const made = tool(
      async (given: unknown, { context, signal }: RunnableConfig & { context?: MemoryContext }) => {
        const { text, result } = await call({ ...bind(factline, binding, context), source, signal }, given);
        return [text, result];
      },
      {
        name: `memory_${name}`,
        description,
        schema: schema as JSONSchema,
        verboseParsingErrors: true,
        responseFormat: "content_and_artifact",
      },
    ) as StructuredTool;
    // LangChain checks the arguments against the schema before the tool sees them.
    const checked = made.call.bind(made);
    made.call = (given, config) => checked(tidied(given, schema) as typeof given, config);
    return made;
  });
}

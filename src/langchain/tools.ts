import type { RunnableConfig } from "@langchain/core/runnables";
import { type StructuredTool, tool } from "@langchain/core/tools";
import type { JSONSchema } from "@langchain/core/utils/json_schema";
import { z } from "zod";
import type { Factline, Source } from "../index.js";
import { TOOLS } from "../verbs/tools.js";
import { type Binding, bind, type MemoryContext } from "./binding.js";

const NAMES = ["remember", "recall", "ask", "current", "history", "trace", "related", "retract"] as const;

export interface MemoryToolsOptions extends Binding {
  /** The rank of all that the agent writes. Default: agent_inference, which overrules no one else. */
  source?: Source;
}

/** Each tool gives the model a short text, and puts the library's whole result in the message's `artifact`. */
export function memoryTools(factline: Factline, { source, ...binding }: MemoryToolsOptions = {}): StructuredTool[] {
  return NAMES.map((name) => {
    const { description, input, call } = TOOLS[name];
    return tool(
      async (given: unknown, { context, signal }: RunnableConfig & { context?: MemoryContext }) => {
        const { text, result } = await call({ ...bind(factline, binding, context), source, signal }, given);
        return [text, result];
      },
      {
        name: `memory_${name}`,
        description,
        // LangChain's own conversion throws on `z.preprocess`, which every time field uses.
        schema: z.toJSONSchema(input) as JSONSchema,
        verboseParsingErrors: true,
        responseFormat: "content_and_artifact",
      },
    );
  });
}

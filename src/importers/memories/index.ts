import type { JsonFormat } from "../json.js";
import { claudeMemories } from "./claude-ai.js";
import { mcpMemory } from "./mcp-memory.js";
import { mem0 } from "./mem0.js";

export const MEMORIES: readonly JsonFormat[] = [mcpMemory, mem0, claudeMemories];

import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { createMcpServer, type McpOptions } from "./server.js";

/** Speaks MCP on standard input and output, in whichever version of the protocol the client opens with. */
export function serveMcp(options: McpOptions): { close(): Promise<void> } {
  return serveStdio(() => createMcpServer(options), { onerror: ({ message }) => console.error(`warning: ${message}`) });
}

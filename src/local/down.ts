import { rm } from "node:fs/promises";
import { hookServersFolder } from "../settings.js";
import { type LocalOptions, withContext } from "./context.js";
import { type ServerName, stopServer } from "./server.js";

const SERVERS: readonly ServerName[] = ["neo4j", "ollama"];

/** Stops the servers that `up` started, and no others. Their data stays. */
export function down(options: LocalOptions = {}): Promise<{ stopped: ServerName[] }> {
  return withContext(options, async (context) => {
    await rm(hookServersFolder(context.env), { recursive: true, force: true });
    const wasRunning = await Promise.all(SERVERS.map((name) => stopServer(context, name)));
    return { stopped: SERVERS.filter((_, index) => wasRunning[index]) };
  });
}

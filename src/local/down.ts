import { rm } from "node:fs/promises";
import { hookServersFolder } from "../settings.js";
import { type LocalOptions, withContext } from "./context.js";
import { killBrokenNeo4j } from "./neo4j.js";
import { type ServerName, stopServer } from "./server.js";

const SERVERS: readonly ServerName[] = ["neo4j", "ollama"];

/** Stops the servers that `up` started, and no others. Their data stays. */
export function down(options: LocalOptions = {}): Promise<{ stopped: ServerName[] }> {
  return withContext(options, async (context) => {
    await rm(hookServersFolder(context.env), { recursive: true, force: true });
    const stop = async (name: ServerName): Promise<boolean> =>
      (name === "neo4j" && (await killBrokenNeo4j(context))) || stopServer(context, name);
    const wasRunning = await Promise.all(SERVERS.map(stop));
    return { stopped: SERVERS.filter((_, index) => wasRunning[index]) };
  });
}

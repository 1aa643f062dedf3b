import { FactlineError } from "../errors.js";
import type { Connection } from "./connection.js";

export async function assertSupported(connection: Connection, signal?: AbortSignal): Promise<void> {
  const agent = await connection.serverAgent(signal);
  if (isAtLeast(agent, 5, 26)) return;
  throw new FactlineError(
    "schema_mismatch",
    `The server is ${agent}, and factline needs Neo4j 5.26 or later. Upgrade it, or unset NEO4J_URI and run \`factline up\`.`,
  );
}

/** Whether the server's vector index can rank within one scope. */
export async function filtersVectors(connection: Connection, signal?: AbortSignal): Promise<boolean> {
  return isAtLeast(await connection.serverAgent(signal), 2026, 1);
}

function isAtLeast(agent: string, major: number, minor: number): boolean {
  const [, itsMajor = 0, itsMinor = 0] = /(\d+)\.(\d+)/.exec(agent)?.map(Number) ?? [];
  return itsMajor > major || (itsMajor === major && itsMinor >= minor);
}

import neo4j, { Neo4jError } from "neo4j-driver";
import { FactlineError } from "../errors.js";
import type { Neo4jSettings } from "../settings.js";

/** The driver's error as one that says what to do. Any other error is returned as it is. */
export function explain(cause: unknown, { uri, username, database }: Neo4jSettings): unknown {
  if (!(cause instanceof Neo4jError)) return cause;
  const unavailable = (message: string): FactlineError => new FactlineError("neo4j_unavailable", message, { cause });
  if (cause.code === neo4j.error.SERVICE_UNAVAILABLE || cause.code === neo4j.error.SESSION_EXPIRED) {
    return unavailable(
      `Neo4j does not answer at ${uri}. Start it with \`factline up\`, or set NEO4J_URI to a server that is running.`,
    );
  }
  if (cause.code.startsWith("Neo.ClientError.Security.")) {
    return unavailable(
      `Neo4j at ${uri} refused the user "${username}": ${cause.message} Check NEO4J_USERNAME and NEO4J_PASSWORD.`,
    );
  }
  if (cause.code === "Neo.ClientError.Database.DatabaseNotFound")
    return unavailable(`Neo4j at ${uri} has no database "${database}". Set NEO4J_DATABASE to one that it has.`);
  if (cause.code.endsWith(".DatabaseUnavailable"))
    return unavailable(`The database "${database}" at ${uri} is starting or stopping. Try again when it is up.`);
  return new FactlineError("neo4j_failed", `Neo4j at ${uri} reported ${cause.code}: ${cause.message}`, { cause });
}

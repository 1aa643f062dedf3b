import neo4j, { Neo4jError } from "neo4j-driver";
import { match, P } from "ts-pattern";
import { FactlineError } from "../errors.js";
import type { Neo4jSettings } from "../settings.js";

/** The driver's error as one that says what to do. Any other error is returned as it is. */
export function explain(cause: unknown, { uri, username, database }: Neo4jSettings): unknown {
  if (!(cause instanceof Neo4jError)) return cause;
  const { code, message } = cause;
  const unavailable = (text: string): FactlineError => new FactlineError("neo4j_unavailable", text, { cause });
  const failed = (text: string): FactlineError => new FactlineError("neo4j_failed", text, { cause });
  const lost = P.union(neo4j.error.SERVICE_UNAVAILABLE, neo4j.error.SESSION_EXPIRED);
  const reasons = [cause, cause.cause].map((error) => (error instanceof Error ? error.message : "")).join("\n");
  const ofTls = /^.*(self.signed|certificate (has|is)|altnames|verify the|SSL routines|secure TLS).*$/im.exec(reasons);
  return match({ code: code as string, reasons })
    .with({ reasons: P.string.regex(/Could not append transaction|critical error|No space left on device/) }, () =>
      unavailable(
        `Neo4j at ${uri} cannot write, most likely because its disk is full. Free some space, then run \`factline up\`, or restart a server of your own.`,
      ),
    )
    .with({ code: lost }, () =>
      unavailable(
        ofTls
          ? `TLS with Neo4j at ${uri} failed: ${ofTls[0]} Use +s in NEO4J_URI for a trusted certificate, +ssc for a self-signed one, and neither without TLS.`
          : `Neo4j does not answer at ${uri}. Start it with \`factline up\`, or set NEO4J_URI to a server that is running.`,
      ),
    )
    .with({ code: "Neo.ClientError.Security.Forbidden" }, () =>
      unavailable(
        `The user "${username}" lacks a privilege on Neo4j at ${uri}: ${message} factline needs to read, write, and create indexes, constraints and names.`,
      ),
    )
    .with({ code: P.string.startsWith("Neo.ClientError.Security.") }, () =>
      unavailable(
        `Neo4j at ${uri} refused the user "${username}": ${message} Check NEO4J_USERNAME and NEO4J_PASSWORD.`,
      ),
    )
    .with({ code: "Neo.ClientError.Database.DatabaseNotFound" }, () =>
      unavailable(`Neo4j at ${uri} has no database "${database}". Set NEO4J_DATABASE to one that it has.`),
    )
    .with({ code: P.string.endsWith(".DatabaseUnavailable") }, () =>
      unavailable(`The database at ${uri} is starting or stopping, or could not start. See \`factline doctor\`.`),
    )
    .otherwise(() => failed(`Neo4j at ${uri} reported ${code}: ${message}`));
}

import { FactlineError } from "../errors.js";

export const DEFAULT_NEO4J_VERSION = "5.26.30";

export interface Neo4jRelease {
  java: number;
  mainClass: string;
  /** A release refuses to start on a setting that it does not know. */
  settings: Record<string, string>;
}

export function releaseOf(version: string): Neo4jRelease {
  if (/^5\.26\.\d+$/.test(version)) {
    return { java: 17, mainClass: "org.neo4j.server.CommunityEntryPoint", settings: {} };
  }
  if (/^2026\.\d+\.\d+$/.test(version)) {
    return {
      java: 21,
      mainClass: "org.neo4j.server.Neo4jCommunity",
      // Left on, these announce the server to the local network.
      settings: { "dbms.fleet_manager.enabled": "false", "server.fleet_discovery.enabled": "false" },
    };
  }
  throw new FactlineError(
    "invalid_input",
    `FACTLINE_NEO4J_VERSION is "${version}", but a 5.26 or 2026 release is needed. ` +
      `Set it to one such as 2026.08.1, or unset it for ${DEFAULT_NEO4J_VERSION}.`,
  );
}

import { randomBytes } from "node:crypto";
import { FactlineError } from "../errors.js";
import type { Neo4jSettings } from "../settings.js";
import { dockerAnswers } from "./compose.js";
import type { Context } from "./context.js";
import { fullDiskOf, mendLog } from "./full-disk.js";
import { prepareNativeNeo4j } from "./neo4j-native.js";
import { DEFAULT_NEO4J_VERSION, releaseOf } from "./neo4j-release.js";
import { ensureServer, freePort, LOOPBACK, readRecord, recordPath, type Server, stopServer } from "./server.js";

export interface Neo4jConfig {
  version: string;
  boltPort: number;
  httpPort: number;
  password: string;
}

const PROBE_MS = 5000;

const neo4jServer: Server<Neo4jConfig> = {
  name: "neo4j",
  title: "Neo4j",

  // docker-compose.yml pins the default version, and its settings are that version's.
  chooseRuntime: async (context) =>
    versionOf(context) === DEFAULT_NEO4J_VERSION && (await dockerAnswers(context)) ? "docker" : "native",

  configure: async (context, previous) => ({
    version: versionOf(context, previous),
    boltPort: await freePort(context, 7687, previous?.boltPort),
    httpPort: await freePort(context, 7474, previous?.httpPort),
    password: previous?.password ?? randomBytes(18).toString("hex"),
  }),

  prepare: prepareNativeNeo4j,

  composeEnv: (config) => ({
    NEO4J_PASSWORD: config.password,
    FACTLINE_BOLT_PORT: String(config.boltPort),
    FACTLINE_HTTP_PORT: String(config.httpPort),
  }),

  answers: answersQuery,
};

/** Returns the home's own Neo4j, after starting it if need be. */
export async function ensureNeo4j(context: Context): Promise<Neo4jConfig> {
  if (await killBrokenNeo4j(context)) {
    const full = await fullDiskOf(context);
    if (full) throw new FactlineError("setup_failed", full);
  }
  const config = await ensureServer(context, neo4jServer).catch(async (cause: unknown) => {
    if (!(cause instanceof FactlineError) || !cause.message.includes("Its log ends")) throw cause;
    const full = await fullDiskOf(context);
    if (full) throw new FactlineError("setup_failed", full, { cause });
    await stopServer(context, "neo4j", "SIGKILL");
    if (!(await mendLog(context))) throw cause;
    context.report({ task: "Mended the transaction log, which a full disk had damaged" });
    return ensureServer(context, neo4jServer);
  });
  // One that was running already has not been compared with the version that is asked for.
  return { ...config, version: versionOf(context, config) };
}

/** After a critical error it must not be stopped gently: full-disk.ts says why. Returns whether it was broken. */
export async function killBrokenNeo4j(context: Context): Promise<boolean> {
  const record = await readRecord<Neo4jConfig>(context, "neo4j");
  const reply = record && (await (await askOne(context, record.config, PROBE_MS))?.text().catch(() => ""));
  return /critical error/.test(reply ?? "") && stopServer(context, "neo4j", "SIGKILL");
}

function askOne(context: Context, config: Neo4jConfig, timeoutMs: number): Promise<Response | undefined> {
  return fetch(`http://${LOOPBACK}:${config.httpPort}/db/neo4j/query/v2`, {
    method: "POST",
    headers: { authorization: `Basic ${btoa(`neo4j:${config.password}`)}`, "content-type": "application/json" },
    body: JSON.stringify({ statement: "RETURN 1" }),
    signal: AbortSignal.any([context.signal, AbortSignal.timeout(timeoutMs)]),
  }).catch(() => undefined);
}

/** The ports open before the database is online, so only a query proves anything. */
async function answersQuery(context: Context, config: Neo4jConfig): Promise<boolean> {
  const response = await askOne(context, config, 30_000);
  if (response?.status === 401) {
    throw new FactlineError(
      "setup_failed",
      `Neo4j refuses the password in ${recordPath(context, "neo4j")}: it was changed, or the data is older than ` +
        "that file. Put the right password there, or set FACTLINE_HOME to another folder to start afresh.",
    );
  }
  return response?.ok === true && "data" in ((await response.json()) as object);
}

export function connectionOf(config: Neo4jConfig): Neo4jSettings {
  return {
    uri: `bolt://${LOOPBACK}:${config.boltPort}`,
    username: "neo4j",
    password: config.password,
    database: "neo4j",
  };
}

export function browserUrlOf(config: Neo4jConfig): string {
  return `http://${LOOPBACK}:${config.httpPort}/browser/`;
}

/** A home keeps its first version, since a store that a later one has opened cannot go back. */
function versionOf(context: Context, previous?: Neo4jConfig): string {
  const version = context.env.FACTLINE_NEO4J_VERSION || previous?.version || DEFAULT_NEO4J_VERSION;
  releaseOf(version);
  if (!previous || previous.version === version) return version;
  throw new FactlineError(
    "setup_failed",
    `FACTLINE_NEO4J_VERSION is ${version}, but the data in ${context.home} belongs to Neo4j ${previous.version}. ` +
      "Unset it, or set FACTLINE_HOME to another folder.",
  );
}

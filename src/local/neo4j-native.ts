import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { FactlineError } from "../errors.js";
import type { Context } from "./context.js";
import type { Neo4jConfig } from "./neo4j.js";
import { ensureJars, jarsFolder } from "./neo4j-jars.js";
import { releaseOf } from "./neo4j-release.js";
import { type Command, probe, run } from "./run.js";
import { LOOPBACK } from "./server.js";

const OPENED_PACKAGES = ["java.nio", "java.io", "sun.nio.ch", "java.util.concurrent"];
/** Without its optimising compiler, Java keeps only 48 MB of compiled code, which Neo4j outgrows. */
const LIGHT_JVM = ["-Xmx768m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=160m"];
const FULL_JVM = ["-Xmx2g"];

export async function prepareNativeNeo4j(context: Context, config: Neo4jConfig, folder: string): Promise<Command> {
  await requireTools(context, config.version);
  const classPath = ["-cp", join(await ensureJars(context, config.version), "*")];
  const conf = join(folder, "conf");
  await mkdir(conf, { recursive: true });
  // Neo4j serves the Browser from the class path only if this folder exists.
  await mkdir(join(folder, "web"), { recursive: true });
  await writeFile(join(conf, "neo4j.conf"), configuration(context, config));
  if (!existsSync(join(folder, "data", "databases"))) await setFirstPassword(context, config, folder, classPath);
  return {
    file: javaOf(context),
    args: [
      ...(context.isolated ? LIGHT_JVM : FULL_JVM),
      "-XX:+ExitOnOutOfMemoryError",
      "-Dfile.encoding=UTF-8",
      ...OPENED_PACKAGES.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
      ...classPath,
      releaseOf(config.version).mainClass,
      `--home-dir=${folder}`,
      `--config-dir=${conf}`,
      "--console-mode",
    ],
    cwd: folder,
  };
}

function javaOf({ env }: Context): string {
  return env.JAVA_HOME ? join(env.JAVA_HOME, "bin", "java") : "java";
}

async function requireTools(context: Context, version: string): Promise<void> {
  const needed = releaseOf(version).java;
  const found = (await probe(context, javaOf(context), "-version"))?.match(/version "(?:1\.)?(\d+)/)?.[1];
  const lacks: string[] = [];
  if (found === undefined) lacks.push("Java was not found");
  else if (Number(found) < needed) lacks.push(`Java is version ${found}`);
  if (!existsSync(jarsFolder(context, version)) && (await probe(context, "mvn", "--version")) === undefined) {
    lacks.push("Maven (mvn) was not found");
  }
  if (lacks.length === 0) return;
  throw new FactlineError(
    "setup_failed",
    `Neo4j ${version} cannot be started: ${lacks.join(" and ")}. Install Java ${needed} or later and Maven, ` +
      "or start Docker, or set NEO4J_URI and NEO4J_PASSWORD to a server that you run.",
  );
}

function configuration(context: Context, config: Neo4jConfig): string {
  const settings = {
    "server.default_listen_address": LOOPBACK,
    "server.default_advertised_address": LOOPBACK,
    "server.bolt.listen_address": `:${config.boltPort}`,
    "server.bolt.advertised_address": `:${config.boltPort}`,
    "server.http.enabled": "true",
    "server.http.listen_address": `:${config.httpPort}`,
    "server.http.advertised_address": `:${config.httpPort}`,
    "server.bolt.enabled": "true",
    "server.memory.pagecache.size": context.isolated ? "128m" : "512m",
    "dbms.security.auth_enabled": "true",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "db.tx_log.preallocate": "false",
    // Left on, a query is planned again for each new size of each of its strings and lists.
    "internal.cypher.use_parameter_size": "false",
    // A young database plans every query again whenever its counts move, which is most of a test run's work.
    ...(context.isolated && { "dbms.cypher.min_replan_interval": "15m" }),
    ...releaseOf(config.version).settings,
  };
  const lines = Object.entries(settings).map(([key, value]) => `${key}=${value}\n`);
  return `# Written by factline at every start.\n${lines.join("")}`;
}

/** Before the first start, so that the default password never works; through a file, so that `ps` never shows ours. */
async function setFirstPassword(
  context: Context,
  config: Neo4jConfig,
  folder: string,
  classPath: string[],
): Promise<void> {
  const argumentFile = join(folder, "first-password");
  await writeFile(argumentFile, `org.neo4j.cli.AdminTool dbms set-initial-password ${config.password}`, {
    mode: 0o600,
  });
  const command: Command = {
    file: javaOf(context),
    args: [...LIGHT_JVM, ...classPath, `@${argumentFile}`],
    env: { NEO4J_HOME: folder, NEO4J_CONF: join(folder, "conf") },
  };
  await run(context, command, `Delete ${folder}, which holds no data yet, and try again.`).finally(() =>
    rm(argumentFile),
  );
}

import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import { FactlineError } from "../errors.js";
import { withLock } from "../lock.js";
import type { Environment } from "../settings.js";
import { compose } from "./compose.js";
import type { Context } from "./context.js";
import { type Daemon, isRunning, startDaemon, stopDaemon } from "./daemon.js";
import { readJson, writeJson } from "./json-file.js";
import { type Command, lastLines } from "./run.js";

export const LOOPBACK = "127.0.0.1";

/** Also the server's folder in the home, and its service in docker-compose.yml. */
export type ServerName = "neo4j" | "ollama";

/** Chosen once for a home: the other runtime would not see the data. */
export type Runtime = "docker" | "native";

export interface ServerRecord<Config> {
  runtime: Runtime;
  config: Config;
  daemon?: Daemon;
}

/** What differs between the servers. `Config` is all that a client needs to reach one. */
export interface Server<Config> {
  name: ServerName;
  title: string;
  chooseRuntime(context: Context): Promise<Runtime>;
  configure(context: Context, previous: Config | undefined): Promise<Config>;
  /** Installs whatever is missing, and returns the command that runs the server natively. */
  prepare(context: Context, config: Config, folder: string): Promise<Command>;
  composeEnv(config: Config): Environment;
  answers(context: Context, config: Config): Promise<boolean>;
}

const START_TIMEOUT_MS = 300_000;

const folderOf = (context: Context, name: ServerName): string => join(context.home, name);
export const recordPath = (context: Context, name: ServerName): string => join(folderOf(context, name), "server.json");
const logPath = (context: Context, name: ServerName): string => join(folderOf(context, name), "server.log");

export function readRecord<Config>(context: Context, name: ServerName): Promise<ServerRecord<Config> | undefined> {
  return readJson(recordPath(context, name));
}

export function freePort(context: Context, standard: number, previous?: number): Promise<number> {
  const wanted = [context.isolated ? undefined : standard, previous];
  return getPort({ host: LOOPBACK, port: wanted.filter((port) => port !== undefined) });
}

/** Starts the home's own server unless it is running, and returns once it answers. */
export function ensureServer<Config>(context: Context, server: Server<Config>): Promise<Config> {
  return withLock(context, folderOf(context, server.name), async () => {
    const known = await readRecord<Config>(context, server.name);
    const record = known && (await isUp(context, server.name, known)) ? known : await start(context, server, known);
    await untilItAnswers(context, server, record);
    return record.config;
  });
}

/** Returns whether the server was running. */
export async function stopServer(context: Context, name: ServerName, how?: "SIGKILL"): Promise<boolean> {
  if (!existsSync(folderOf(context, name))) return false;
  return withLock(context, folderOf(context, name), async () => {
    const record = await readRecord(context, name);
    if (!record || !(await isUp(context, name, record))) return false;
    if (record.runtime === "native") return stopDaemon(record.daemon, how);
    await compose(context, [how ? "kill" : "stop", name]);
    return true;
  });
}

async function isUp(context: Context, name: ServerName, record: ServerRecord<unknown>): Promise<boolean> {
  if (record.runtime === "native") return isRunning(record.daemon);
  return (await compose(context, ["ps", "--quiet", "--status", "running", name])) !== "";
}

async function start<Config>(
  context: Context,
  server: Server<Config>,
  previous: ServerRecord<Config> | undefined,
): Promise<ServerRecord<Config>> {
  const folder = folderOf(context, server.name);
  const runtime = previous?.runtime ?? (await server.chooseRuntime(context));
  const record: ServerRecord<Config> = { runtime, config: await server.configure(context, previous?.config) };
  await mkdir(folder, { recursive: true, mode: 0o700 });

  if (runtime === "docker") {
    // Saved first: an interrupted start may already have given the volume this password.
    await writeJson(recordPath(context, server.name), record);
    context.report({ task: `Starting ${server.title} in Docker (the first start downloads its image)` });
    await compose(context, ["up", "--detach", server.name], server.composeEnv(record.config));
  } else {
    const command = await server.prepare(context, record.config, folder);
    context.report({ task: `Starting ${server.title}` });
    record.daemon = await startDaemon(context, command, logPath(context, server.name));
    await writeJson(recordPath(context, server.name), record);
  }
  return record;
}

async function untilItAnswers<Config>(
  context: Context,
  server: Server<Config>,
  record: ServerRecord<Config>,
): Promise<void> {
  const fail = async (problem: string): Promise<never> => {
    const log =
      record.runtime === "docker"
        ? await compose(context, ["logs", "--tail", "15", server.name])
        : await readFile(logPath(context, server.name), "utf8");
    throw new FactlineError(
      "setup_failed",
      `${server.title} ${problem}. Its log ends:\n${lastLines(log)}\n` +
        "Mend what it reports, then run `factline down` and `factline up`.",
    );
  };
  const deadline = Date.now() + START_TIMEOUT_MS;
  while (!(await server.answers(context, record.config))) {
    await sleep(250, undefined, { signal: context.signal });
    if (!(await isUp(context, server.name, record))) await fail("stopped before it answered");
    if (Date.now() > deadline) await fail(`did not answer within ${START_TIMEOUT_MS / 1000} s`);
  }
}

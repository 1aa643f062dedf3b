import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, openSync, readFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { messageOf } from "../errors.js";
import { readSettings } from "../settings.js";
import { eventOf, type HookEvent } from "./events.js";
import { type Address, addressPath, COMMAND, type HookRequest, hooksFolder, log, logPath } from "./files.js";
import { projectOf } from "./project.js";

const CONNECT_MS = 500;
/** Long enough for a hook server to start and load its models. */
const PATIENCE_MS = 10_000;
const POLL_MS = 50;
const BOLT_PORT = 7687;

const TEXT = { type: "string" } as const;
const OPTIONS = { scope: TEXT, about: TEXT, speaker: TEXT, home: TEXT, "no-redact": { type: "boolean" } } as const;

/** Answers one call of a coding agent's hook. Whatever goes wrong is logged, and the agent goes on. */
export async function runHook(args: string[]): Promise<never> {
  try {
    const { values } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
    if (values.home) process.env.FACTLINE_HOME = values.home;
    const event = eventOf(await payload());
    const output = event.outputOf(await contextFor(requestOf(event, values)));
    if (output)
      await new Promise((resolve) => process.stdout.on("error", resolve).write(`${JSON.stringify(output)}\n`, resolve));
  } catch (error) {
    console.error(`factline: ${messageOf(error)}`);
    await Promise.resolve(messageOf(error))
      .then(log)
      .catch(() => {});
  }
  process.exit(0);
}

async function payload(): Promise<Record<string, unknown>> {
  const text = await readAll(process.stdin);
  try {
    return JSON.parse(text);
  } catch {
    // The parser's own message would quote it, and it may hold a secret.
    throw new Error(`The hook's payload of ${text.length} characters is not JSON`);
  }
}

function requestOf(
  { kind, conversation, folder = ".", text }: HookEvent,
  given: { scope?: string; about?: string; speaker?: string; "no-redact"?: boolean },
): HookRequest {
  const project = projectOf(folder);
  const scope = given.scope || process.env.FACTLINE_SCOPE || project.scope;
  const about = given.about ?? (scope === project.scope ? project.name : undefined);
  const turn = { kind, conversation, text, noteId: randomUUID(), time: Date.now() };
  return { ...turn, scope, about, speaker: given.speaker, redact: !given["no-redact"] };
}

async function contextFor(request: HookRequest): Promise<string> {
  const [isUp, server] = await Promise.all([neo4jListens(), serverOrNone()]);
  if (!server) startServer();
  const answer = isUp ? await ask(request, server).catch((error) => log(`No context: ${messageOf(error)}`)) : undefined;
  if (answer === undefined && request.text) await (await import("./kept-turns.js")).keep(request);
  return answer ?? "";
}

async function ask(request: HookRequest, found: Connected | undefined): Promise<string> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  let server = found;
  while (!server) server = await sleep(POLL_MS, undefined, { signal }).then(serverOrNone);
  const { socket, secret } = server;
  signal.addEventListener("abort", () => socket.destroy(signal.reason));
  socket.end(JSON.stringify({ secret, request }));
  const { context, error } = JSON.parse(await readAll(socket));
  if (error) throw new Error(error);
  return context;
}

type Connected = Pick<Address, "secret"> & { socket: Socket };

async function serverOrNone(): Promise<Connected | undefined> {
  try {
    const { port, secret }: Address = JSON.parse(readFileSync(addressPath(), "utf8"));
    return { socket: await connected("127.0.0.1", port), secret };
  } catch {
    return undefined;
  }
}

async function neo4jListens(): Promise<boolean> {
  const uri = URL.parse(readSettings().neo4j?.uri ?? "");
  if (!uri) return false;
  const socket = await connected(uri.hostname.replace(/^\[|]$/g, ""), Number(uri.port) || BOLT_PORT).catch(() => {});
  socket?.destroy();
  return socket !== undefined;
}

async function connected(host: string, port: number): Promise<Socket> {
  const socket = connect({ host, port, allowHalfOpen: true }).on("error", () => {});
  await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_MS) });
  return socket;
}

function startServer(): void {
  mkdirSync(hooksFolder(), { recursive: true, mode: 0o700 });
  const output = openSync(logPath(), "a");
  const options = { cwd: hooksFolder(), detached: true, windowsHide: true };
  spawn(process.execPath, [COMMAND, "hook-server"], { ...options, stdio: ["ignore", output, output] })
    .on("error", (error) => log(error.message))
    .unref();
}

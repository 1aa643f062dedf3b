import { execa } from "execa";
import { FactlineError } from "../errors.js";
import type { Environment } from "../settings.js";
import type { Context } from "./context.js";

export interface Command {
  file: string;
  args: string[];
  cwd?: string;
  env?: Environment;
}

const PROBE_TIMEOUT_MS = 30_000;

function execute(context: Context, { file, args, cwd, env }: Command, timeout?: number) {
  return execa(file, args, {
    cwd,
    env: { ...context.env, ...env },
    stdin: "ignore",
    all: true,
    reject: false,
    cancelSignal: context.signal,
    timeout,
  });
}

/** What a quick command prints, or undefined if it is not installed, fails or hangs. */
export async function probe(context: Context, file: string, ...args: string[]): Promise<string | undefined> {
  const result = await execute(context, { file, args }, PROBE_TIMEOUT_MS);
  context.signal.throwIfAborted();
  return result.failed ? undefined : result.all;
}

/** Runs a command to its end and returns its standard output. */
export async function run(context: Context, command: Command, advice: string): Promise<string> {
  const result = await execute(context, command);
  if (!result.failed) return result.stdout;
  throw new FactlineError("setup_failed", [result.shortMessage, lastLines(result.all ?? ""), advice].join("\n"));
}

export function lastLines(output: string): string {
  return output.trimEnd().split("\n").slice(-15).join("\n");
}

import { resolve } from "node:path";
import { FactlineError, messageOf } from "../errors.js";
import type { Progress, Task } from "../progress.js";
import { type Environment, factlineCache, factlineHome } from "../settings.js";

export interface LocalOptions {
  /** Defaults to `process.env`. Programs are looked for on its `PATH`, or on the process's if it has none. */
  env?: Environment;
  signal?: AbortSignal;
  onProgress?: (event: Progress) => void;
  /** For tests: keep off the standard ports and out of an Ollama that is already running, and use little memory. */
  isolated?: boolean;
}

export interface Context extends Task {
  env: Environment;
  home: string;
  cache: string;
  isolated: boolean;
}

export function contextOf({ env = process.env, signal, onProgress, isolated = false }: LocalOptions = {}): Context {
  const home = resolve(factlineHome(env));
  return {
    env,
    home,
    cache: factlineCache(env),
    isolated,
    signal: signal ?? new AbortController().signal,
    report: onProgress ?? (() => {}),
  };
}

/** Runs one public call, so that whatever goes wrong comes out as a `FactlineError`. */
export async function withContext<T>(options: LocalOptions, work: (context: Context) => Promise<T>): Promise<T> {
  const context = contextOf(options);
  try {
    context.signal.throwIfAborted();
    return await work(context);
  } catch (cause) {
    if (context.signal.aborted) {
      throw new FactlineError("aborted", "The set-up was interrupted. Run it again to carry on.", { cause });
    }
    if (cause instanceof FactlineError) throw cause;
    const message = `The set-up in ${context.home} failed: ${messageOf(cause)}. Mend that, then try again.`;
    throw new FactlineError("setup_failed", message, { cause });
  }
}

import { join, resolve } from "node:path";
import { type Environment, factlineHome } from "../settings.js";

/** A step of the set-up. `done` and `total` are bytes, and are there only while something is being transferred. */
export interface Progress {
  task: string;
  done?: number;
  total?: number;
}

export interface LocalOptions {
  /** Defaults to `process.env`. Programs are looked for on its `PATH`, or on the process's if it has none. */
  env?: Environment;
  signal?: AbortSignal;
  onProgress?: (event: Progress) => void;
  /** For tests: keep off the standard ports and out of an Ollama that is already running, and use little memory. */
  isolated?: boolean;
}

export interface Context {
  env: Environment;
  home: string;
  /** Holds only what can be fetched again, so several homes can share it. */
  cache: string;
  isolated: boolean;
  signal: AbortSignal;
  report: (event: Progress) => void;
}

export function contextOf({ env = process.env, signal, onProgress, isolated = false }: LocalOptions = {}): Context {
  const home = resolve(factlineHome(env));
  return {
    env,
    home,
    cache: resolve(env.FACTLINE_CACHE || join(home, "cache")),
    isolated,
    signal: signal ?? new AbortController().signal,
    report: onProgress ?? (() => {}),
  };
}

import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { FactlineError } from "../errors.js";
import { withLock } from "../lock.js";
import { DEFAULT_OLLAMA_URL } from "../settings.js";
import { dockerAnswers } from "./compose.js";
import type { Context } from "./context.js";
import { probe, run } from "./run.js";
import { ensureServer, freePort, LOOPBACK, readRecord, type Server } from "./server.js";

interface OllamaConfig {
  port: number;
}

const STANDARD_PORT = 11434;

/** conda-forge's default build on Linux brings gigabytes of CUDA with it. */
const CONDA_PACKAGE = process.platform === "linux" ? "ollama=0.24.*=cpu*" : "ollama=0.24.*";

const ollamaServer: Server<OllamaConfig> = {
  name: "ollama",
  title: "Ollama",

  chooseRuntime: async (context) => ((await onPath(context)) || !(await dockerAnswers(context)) ? "native" : "docker"),

  async configure(context, previous) {
    // On the standard port, a store that is not the user's would hide their models from them.
    const wouldHide = (await onPath(context)) && !(await usersStore(context));
    return { port: await freePort(context, wouldHide ? STANDARD_PORT + 1 : STANDARD_PORT, previous?.port) };
  },

  prepare: async (context, { port }, folder) => ({
    file: (await onPath(context)) ? "ollama" : await ensureCondaBuild(context),
    args: ["serve"],
    cwd: folder,
    env: {
      HOME: folder,
      OLLAMA_HOST: `${LOOPBACK}:${port}`,
      OLLAMA_MODELS: (await usersStore(context)) ?? join(folder, "models"),
      OLLAMA_NO_CLOUD: "1",
    },
  }),

  composeEnv: ({ port }) => ({ FACTLINE_OLLAMA_PORT: String(port) }),

  answers: async (context, config) => (await ollamaVersion(context, urlOf(config))) !== undefined,
};

/** Whether the user has an Ollama. One that `up` installed for a named model is not theirs. */
export async function hasOllama(context: Context): Promise<boolean> {
  if (context.env.OLLAMA_BASE_URL || (await onPath(context))) return true;
  if (context.isolated || (await readRecord(context, "ollama"))) return false;
  return (await ollamaVersion(context, DEFAULT_OLLAMA_URL)) !== undefined;
}

/** Returns the address of an Ollama that answers, after starting one if need be. */
export async function ensureOllama(context: Context): Promise<string> {
  const named = context.env.OLLAMA_BASE_URL;
  if (named) {
    if (await ollamaVersion(context, named)) return named;
    throw new FactlineError(
      "model_unavailable",
      `OLLAMA_BASE_URL is ${named}, but no Ollama answers there. Start it, or unset the variable to get a local one.`,
    );
  }
  if (!context.isolated && (await ollamaVersion(context, DEFAULT_OLLAMA_URL))) return DEFAULT_OLLAMA_URL;
  return urlOf(await ensureServer(context, ollamaServer));
}

/** Undefined if nothing answers at `url`, or something that is not Ollama. */
export function ollamaVersion(context: Context, url: string): Promise<string | undefined> {
  return fetch(endpoint(url, "version"), { signal: AbortSignal.any([context.signal, AbortSignal.timeout(5_000)]) })
    .then(async (response) => ((await response.json()) as { version?: string }).version)
    .catch(() => undefined);
}

export function endpoint(url: string, path: string): string {
  return `${url.replace(/\/+$/, "")}/api/${path}`;
}

function urlOf({ port }: OllamaConfig): string {
  return `http://${LOOPBACK}:${port}`;
}

/** Where the user's own models are, unless this home already keeps its models itself. */
async function usersStore(context: Context): Promise<string | undefined> {
  if (context.env.OLLAMA_MODELS) return context.env.OLLAMA_MODELS;
  const store = join(context.env.HOME || homedir(), ".ollama", "models");
  const isUsed = existsSync(store) && !existsSync(join(context.home, "ollama", "models"));
  return isUsed && (await onPath(context)) ? store : undefined;
}

async function onPath(context: Context): Promise<boolean> {
  return (await probe(context, "ollama", "--help")) !== undefined;
}

/** A conda environment cannot be moved into place, so a marker says that it is complete. */
function ensureCondaBuild(context: Context): Promise<string> {
  const prefix = join(context.cache, "ollama");
  const marker = join(prefix, "installed");
  return withLock(context, prefix, async () => {
    if (!existsSync(marker)) {
      await installCondaBuild(context, prefix);
      await writeFile(marker, CONDA_PACKAGE);
    }
    return join(prefix, "bin", "ollama");
  });
}

async function installCondaBuild(context: Context, prefix: string): Promise<void> {
  const advice = "Install Ollama (https://ollama.com/download), or start Docker, or set OLLAMA_BASE_URL.";
  if ((await probe(context, "micromamba", "--version")) === undefined) {
    throw new FactlineError(
      "setup_failed",
      `Ollama cannot be started: found no ollama, no Docker engine and no micromamba. ${advice}`,
    );
  }
  context.report({ task: "Installing Ollama from conda-forge" });
  await rm(prefix, { recursive: true, force: true });
  const args = [
    "create",
    "--yes",
    "--prefix",
    prefix,
    "--override-channels",
    "--channel",
    "conda-forge",
    CONDA_PACKAGE,
  ];
  await run(context, { file: "micromamba", args }, advice);
}

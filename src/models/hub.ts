import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import pRetry, { AbortError } from "p-retry";
import { FactlineError, messageOf } from "../errors.js";
import { withLock } from "../lock.js";
import { reporting, type Task } from "../progress.js";
import { type Environment, factlineCache } from "../settings.js";

const DEFAULT_ENDPOINT = "https://huggingface.co";
const RETRY = { retries: 2, minTimeout: 250 };
const SILENCE_MS = 120_000;

export interface HubFile {
  readonly repository: string;
  readonly name: string;
  readonly sha256?: string;
}

export type Fetching = Task & { env: Environment };

export function cachedPath(env: Environment, { repository, name }: HubFile): string {
  return join(factlineCache(env), "huggingface", repository, name);
}

export function urlOf(env: Environment, { repository, name }: HubFile): string {
  return `${(env.HF_ENDPOINT || DEFAULT_ENDPOINT).replace(/\/+$/, "")}/${repository}/resolve/main/${name}`;
}

/** Returns where a file of a Hugging Face model is in the cache. It gets that name only once it is whole and right. */
export function download(context: Fetching, file: HubFile): Promise<string> {
  const path = cachedPath(context.env, file);
  const partial = `${path}.partial`;
  return withLock(context, path, async () => {
    if (existsSync(path)) return path;
    try {
      await pRetry(() => save(context, file, partial), { ...RETRY, signal: context.signal });
    } catch (cause) {
      await rm(partial, { force: true });
      throw new FactlineError(
        "setup_failed",
        `Downloading ${urlOf(context.env, file)} failed: ${messageOf(cause)}. ` +
          `Check the network and the space on the disk, set HF_ENDPOINT to a mirror, or put the file in ${dirname(path)}.`,
        { cause },
      );
    }
    await rename(partial, path);
    return path;
  });
}

async function save(context: Fetching, file: HubFile, path: string): Promise<void> {
  const { EnvHttpProxyAgent, fetch } = await import("undici");
  const dispatcher = new EnvHttpProxyAgent({ bodyTimeout: SILENCE_MS });
  try {
    const { ok, status, headers, body } = await fetch(urlOf(context.env, file), {
      dispatcher,
      // Uncompressed, so that the stated length is the file's.
      headers: { "accept-encoding": "identity" },
      signal: context.signal,
    });
    if (!ok || !body) throw new (status < 500 && status !== 429 ? AbortError : Error)(`HTTP ${status}`);
    const total = Number(headers.get("content-length")) || undefined;
    const task = `Downloading ${file.repository}/${file.name}`;
    await pipeline(reporting(context, task, total, body), createWriteStream(path));
  } catch (error) {
    // `fetch` hides what went wrong with the network inside a TypeError.
    throw error instanceof TypeError ? new Error(messageOf(error.cause ?? error)) : error;
  } finally {
    await dispatcher.destroy();
  }
  if (file.sha256 && (await sha256Of(path)) !== file.sha256) throw new Error(`its SHA-256 is not ${file.sha256}`);
}

export async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return hash.digest("hex");
}

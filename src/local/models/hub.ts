import { createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { EnvHttpProxyAgent, fetch } from "undici";
import { FactlineError, messageOf } from "../../errors.js";
import type { Context } from "../context.js";
import { withLock } from "../lock.js";
import { reporting } from "./reporting.js";

const DEFAULT_ENDPOINT = "https://huggingface.co";

/** Returns where a file of a Hugging Face model is in the cache. A file that is there is complete. */
export function download(context: Context, repository: string, file: string): Promise<string> {
  const path = join(context.cache, "huggingface", repository, file);
  const hub = (context.env.HF_ENDPOINT || DEFAULT_ENDPOINT).replace(/\/+$/, "");
  const url = `${hub}/${repository}/resolve/main/${file}`;
  return withLock(context, path, async () => {
    if (existsSync(path)) return path;
    const partial = `${path}.partial`;
    try {
      await save(context, url, partial, `Downloading ${repository}/${file}`);
    } catch (error) {
      await rm(partial, { force: true });
      throw new FactlineError(
        "setup_failed",
        `Downloading ${url} failed: ${messageOf((error as Error).cause ?? error)}. ` +
          `Check the network and the space in ${dirname(path)}, or set HF_ENDPOINT to a mirror, then try again.`,
        { cause: error },
      );
    }
    await rename(partial, path);
    return path;
  });
}

async function save(context: Context, url: string, path: string, task: string): Promise<void> {
  const dispatcher = new EnvHttpProxyAgent();
  try {
    const response = await fetch(url, {
      dispatcher,
      // Uncompressed, so that the stated length is the file's.
      headers: { "accept-encoding": "identity" },
      signal: context.signal,
    });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const total = Number(response.headers.get("content-length")) || undefined;
    await pipeline(reporting(context, task, total, response.body), createWriteStream(path));
  } finally {
    await dispatcher.destroy();
  }
}

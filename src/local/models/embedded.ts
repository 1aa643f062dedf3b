import { existsSync } from "node:fs";
import { readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../errors.js";
import { withLock } from "../../lock.js";
import type { EmbeddedModel } from "../../models/embedded/catalogue.js";
import { findRuntime, RUNTIME_PACKAGE, runtimeFolder } from "../../models/embedded/runtime.js";
import { fetchWeights } from "../../models/embedded/weights.js";
import type { Context } from "../context.js";
import { run } from "../run.js";

export async function ensureEmbedded(context: Context, model: EmbeddedModel): Promise<void> {
  await fetchWeights(context, model);
  try {
    findRuntime(context.env);
  } catch (missing) {
    await installRuntime(context, messageOf(missing));
  }
}

function installRuntime(context: Context, advice: string): Promise<void> {
  const folder = runtimeFolder(context.env);
  const partial = `${folder}.partial`;
  const downloads = join(partial, "downloads");
  return withLock(context, folder, async () => {
    if (existsSync(folder)) return;
    context.report({ task: "Installing ONNX Runtime" });
    await rm(partial, { recursive: true, force: true });
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--global=false", "--cache", downloads];
    await run(context, { file: "npm", args: ["install", "--prefix", partial, ...flags, RUNTIME_PACKAGE] }, advice);
    for (const unneeded of [downloads, ...(await otherSystems(partial))])
      await rm(unneeded, { recursive: true, force: true });
    await rename(partial, folder);
  });
}

/** The package has binaries for every system, and those for the others are most of its size. */
async function otherSystems(prefix: string): Promise<string[]> {
  const binaries = join(prefix, "node_modules", "onnxruntime-node", "bin", "napi-v6");
  return (await readdir(binaries)).filter((name) => name !== process.platform).map((name) => join(binaries, name));
}

import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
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
  return withLock(context, folder, async () => {
    if (existsSync(folder)) return;
    context.report({ task: "Installing ONNX Runtime" });
    await rm(partial, { recursive: true, force: true });
    const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--global=false", "--prefer-offline"];
    await run(context, { file: "npm", args: ["install", "--prefix", partial, ...flags, RUNTIME_PACKAGE] }, advice);
    await rename(partial, folder);
  });
}

import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { FactlineError } from "../../errors.js";
import { type Environment, factlineCache } from "../../settings.js";

/**
 * Not a dependency: its install script fetches CUDA libraries on Linux, and fails where it cannot. `up` installs it
 * in the cache, without the script.
 */
export const RUNTIME_PACKAGE = "onnxruntime-node@1.31.1";

export function runtimeFolder(env: Environment): string {
  return join(factlineCache(env), RUNTIME_PACKAGE.replace("@", "-"));
}

/** The path of ONNX Runtime: the one in the cache, or else the one that the user's project has. */
export function findRuntime(env: Environment): string {
  const installed = join(runtimeFolder(env), "node_modules", "onnxruntime-node");
  if (existsSync(installed)) return installed;
  try {
    return createRequire(import.meta.url).resolve("onnxruntime-node");
  } catch (cause) {
    throw new FactlineError(
      "model_unavailable",
      `ONNX Runtime is not in ${runtimeFolder(env)}. Run \`factline up\` with a network, copy that folder from ` +
        `a machine with the same system, or run \`npm install --ignore-scripts ${RUNTIME_PACKAGE}\` beside factline.`,
      { cause },
    );
  }
}

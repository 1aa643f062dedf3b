import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { fakeOllama } from "./fake-ollama.js";
import { newScope } from "./open.js";
import { ownServer } from "./own-server.js";
import type { Script } from "./scripted.js";

/** As it is built, which `npm test` does first. */
export const CLI = [join(packageRoot, "dist/bin/factline.js")];

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "factline-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The command line, with a scope of its own on the test server and an Ollama that follows `script`. */
export async function commandLine(script: Script = {}, settings = {}) {
  const ollama = await fakeOllama(script);
  const { uri, username, password } = ownServer().neo4j;
  const env = {
    FACTLINE_HOME: temporaryFolder(),
    FACTLINE_SCOPE: newScope(),
    NEO4J_URI: uri,
    NEO4J_USERNAME: username,
    NEO4J_PASSWORD: password,
    OLLAMA_BASE_URL: ollama.url,
    FACTLINE_MODEL: "factline-reader-scripted",
    FACTLINE_ANSWER_MODEL: "scripted",
    FACTLINE_EMBEDDINGS: "words",
    FACTLINE_RERANKER: "none",
    ...settings,
  };
  const run = (...args: string[]) => execa(process.execPath, [...CLI, ...args], { env, reject: false });
  const json = async (...args: string[]) => {
    const { stdout, stderr, failed } = await run(...args, "--json");
    if (failed) throw new Error(`factline ${args.join(" ")} failed: ${stderr || stdout}`);
    return JSON.parse(stdout);
  };
  return { run, json, env, ollama, scope: env.FACTLINE_SCOPE };
}

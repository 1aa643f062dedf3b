import { ok } from "node:assert";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { packageRoot } from "../../src/package-root.js";
import type { Neo4jSettings } from "../../src/settings.js";
import { employerOf, type Population } from "./population.js";
import { interleave, type Timing } from "./timing.js";

const ROUNDS = 30;

/** The built `factline current`, in a process of its own, beside `node -e 0`. */
export function timeColdStart(
  population: Population,
  { uri, username, password }: Neo4jSettings,
): Promise<Record<"command" | "node", Timing>> {
  const { bin } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  const env = { NEO4J_URI: uri, NEO4J_USERNAME: username, NEO4J_PASSWORD: password };
  const node = (...args: string[]) => promisify(execFile)(process.execPath, args, { env, cwd: packageRoot });
  async function command(): Promise<void> {
    const { memory, n, subject } = population.anyone();
    const { stdout } = await node(bin.factline, "current", subject, "works_at", "--scope", memory.scope);
    ok(stdout.includes(employerOf(n, 2)));
  }
  return interleave({ command, node: () => node("-e", "0") }, ROUNDS, 2);
}

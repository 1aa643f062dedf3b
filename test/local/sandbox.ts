import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import type { LocalOptions, Progress } from "../../src/local/index.js";
import type { Environment } from "../../src/settings.js";

export interface Sandbox {
  folder: string;
  home: string;
  events: Progress[];
  options: LocalOptions & { env: Environment };
  /** Puts a Node script, in CommonJS, on the sandbox's PATH. */
  install(name: string, script: string): Promise<void>;
}

/** An empty home, and a PATH with nothing on it, for the length of one test. */
export async function sandbox(env: Environment = {}): Promise<Sandbox> {
  const folder = await mkdtemp(join(tmpdir(), "factline-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const home = join(folder, "home");
  const bin = join(folder, "bin");
  await mkdir(bin);
  const events: Progress[] = [];
  return {
    folder,
    home,
    events,
    options: {
      env: { FACTLINE_HOME: home, HOME: folder, PATH: bin, FACTLINE_RERANKER: "none", ...env },
      isolated: true,
      onProgress: (event) => events.push(event),
    },
    install: (name, script) => writeFile(join(bin, name), `#!${process.execPath}\n${script}`, { mode: 0o755 }),
  };
}

import { randomUUID } from "node:crypto";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { execa } from "execa";
import { contextOf } from "../../src/local/context.js";
import { packageRoot } from "../../src/package-root.js";
import { type Sample, write } from "./files.js";

const REPORT_USAGE =
  'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';

export interface Timing {
  notes: number;
  fileMb: number;
  seconds: number;
  cpuSeconds: number;
  peakMb: number;
}

/** The whole command, from a cold process, into a new scope. `home` holds the settings of the Neo4j to use. */
export async function timeImport(home: string, sample: Sample, notes: number): Promise<Timing> {
  const path = join(home, sample.file);
  await write(sample, notes, path);
  const node = ["--import", REPORT_USAGE, join(packageRoot, "dist/bin/factline.js")];
  const command = ["import", path, "--scope", randomUUID(), "--json", ...sample.flags];
  const { stdout, stderr, durationMs } = await execa(process.execPath, [...node, ...command], {
    env: { NEO4J_URI: undefined, FACTLINE_HOME: home, FACTLINE_CACHE: contextOf().cache, ...sample.env },
    // With models it takes long, so its progress is shown.
    stderr: sample.env ? ["pipe", "inherit"] : "pipe",
  });
  const { size } = await stat(path);
  await rm(path);
  const { read, pending } = JSON.parse(stdout);
  const done = sample.flags.includes("--no-wait") ? pending : read;
  if (done !== notes) throw new Error(`Of ${notes} notes, ${done} went in.`);
  const usage: NodeJS.ResourceUsage = JSON.parse(stderr.split("\n").at(-1) ?? "");
  return {
    notes,
    fileMb: size / 1e6,
    seconds: durationMs / 1000,
    cpuSeconds: (usage.userCPUTime + usage.systemCPUTime) / 1e6,
    peakMb: (usage.maxRSS * 1024) / 1e6,
  };
}

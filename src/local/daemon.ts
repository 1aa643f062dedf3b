import { spawn } from "node:child_process";
import { once } from "node:events";
import { open, readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { execa } from "execa";
import type { Context } from "./context.js";
import type { Command } from "./run.js";

/** A pid is reused once its process ends. With its start time it names one process for good. */
export interface Daemon {
  pid: number;
  started: string;
}

const STOP_TIMEOUT_MS = 60_000;

/** Starts a process that outlives this one, in a process group of its own. */
export async function startDaemon(context: Context, command: Command, logPath: string): Promise<Daemon> {
  const log = await open(logPath, "w");
  try {
    const child = spawn(command.file, command.args, {
      cwd: command.cwd,
      env: { ...process.env, ...context.env, ...command.env },
      detached: true,
      windowsHide: true,
      stdio: ["ignore", log.fd, log.fd],
    });
    await once(child, "spawn");
    child.unref();
    const pid = child.pid as number;
    return { pid, started: (await startTimeOf(pid)) ?? "exited at once" };
  } finally {
    await log.close();
  }
}

export async function isRunning(daemon: Daemon | undefined): Promise<boolean> {
  return daemon !== undefined && (await startTimeOf(daemon.pid)) === daemon.started;
}

/** Returns whether there was anything to stop. */
export async function stopDaemon(daemon: Daemon | undefined, how: NodeJS.Signals = "SIGTERM"): Promise<boolean> {
  if (!daemon || !(await isRunning(daemon))) return false;
  process.kill(daemon.pid, how);
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  while (await isRunning(daemon)) {
    if (Date.now() > deadline) process.kill(-daemon.pid, "SIGKILL");
    await sleep(100);
  }
  return true;
}

function startTimeOf(pid: number): Promise<string | undefined> {
  return process.platform === "linux" ? startTimeFromProc(pid) : startTimeFromCommand(pid);
}

/** On Linux the time that `ps` shows moves whenever the clock is set. Ticks since boot do not. */
async function startTimeFromProc(pid: number): Promise<string | undefined> {
  const stat = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => undefined);
  if (stat === undefined) return undefined;
  const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  const [threads, startTicks] = [Number(fields[16]), fields[18]];
  // A process is a zombie once its first thread ends, but holds its ports and locks until its last one does.
  if (state === "Z" && threads <= 1) return undefined;
  const boot = await readFile("/proc/sys/kernel/random/boot_id", "utf8");
  return `${boot.trim()}+${startTicks}`;
}

async function startTimeFromCommand(pid: number): Promise<string | undefined> {
  const run = execa({ env: { LC_ALL: "C", TZ: "UTC" }, reject: false });
  const { stdout } = await (process.platform === "win32"
    ? run("powershell", ["-NoProfile", "-Command", `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`])
    : run("ps", ["-o", "lstart=", "-p", String(pid)]));
  return stdout || undefined;
}

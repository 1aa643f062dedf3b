import { existsSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { type Browser, chromium, type LaunchOptions } from "playwright-core";
import { messageOf } from "../../src/errors.js";
import { contextOf } from "../../src/local/context.js";

/** Long enough to download a browser. */
export const LAUNCH_TIMEOUT_MS = 400_000;

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];
const OFFLINE = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** The machine's Chromium or Chrome, or else one that is downloaded into a cache. Nothing is installed on the system. */
export async function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROME_PATH || installed();
  return chromium.launch({ ...(executablePath ? { executablePath } : await download()), args: OFFLINE });
}

function installed(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return [...onPath, ...APPLICATIONS, chromium.executablePath()].find((path) => existsSync(path));
}

async function download(): Promise<LaunchOptions> {
  const isDebian = existsSync("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
  try {
    return await (isDebian ? fromDebian() : fromPlaywright());
  } catch (cause) {
    const advice = "These tests need Chromium or Chrome. Install one, or set CHROME_PATH to it.";
    throw new Error(`${advice} Downloading one failed: ${messageOf(cause)}`, { cause });
  }
}

async function fromPlaywright(): Promise<LaunchOptions> {
  await execa("playwright-core", ["install", "--no-shell", "chromium"], { preferLocal: true, stdio: "inherit" });
  return { executablePath: chromium.executablePath() };
}

async function fromDebian(): Promise<LaunchOptions> {
  const root = join(contextOf().cache, "chromium");
  if (!existsSync(root)) await unpackDebianPackages(root);
  const libraries = join(root, "usr/lib", `${process.arch === "arm64" ? "aarch64" : "x86_64"}-linux-gnu`);
  return {
    executablePath: join(root, "usr/lib/chromium/chromium"),
    env: { ...process.env, LD_LIBRARY_PATH: [libraries, join(libraries, "pulseaudio")].join(delimiter) },
  };
}

/** Debian's build, with the libraries that the system lacks. apt works in a scratch folder, so it needs no root. */
async function unpackDebianPackages(root: string): Promise<void> {
  console.error(`Downloading Debian's Chromium into ${root}`);
  await mkdir(contextOf().cache, { recursive: true });
  const scratch = await mkdtemp(`${root}-`);
  const [lists, archives, unpacked] = [join(scratch, "lists"), join(scratch, "archives"), join(scratch, "unpacked")];
  const options = [`Dir::State::Lists=${lists}`, `Dir::Cache=${scratch}`, "Debug::NoLocking=true"];
  const apt = (...args: string[]) => execa("apt-get", [...options.flatMap((option) => ["-o", option]), ...args]);
  try {
    for (const folder of [lists, archives]) await mkdir(join(folder, "partial"), { recursive: true });
    await apt("update");
    await apt("install", "--download-only", "--no-install-recommends", "--yes", "chromium");
    for (const file of (await readdir(archives)).filter((name) => name.endsWith(".deb")))
      await execa("dpkg-deb", ["--extract", join(archives, file), unpacked]);
    await rename(unpacked, root);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

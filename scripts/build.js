import { execSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";
import { bundleCommand, bundlePage } from "./bundle.js";

const manifest = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
try {
  execSync("tsc", { stdio: "inherit" });
} catch {
  // tsc has said why.
  process.exit(1);
}
await Promise.all([bundleCommand(manifest), bundlePage()]);
for (const path of Object.values(manifest.bin)) chmodSync(path, 0o755);

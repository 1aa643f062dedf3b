import { execSync } from "node:child_process";
import { chmodSync, readFileSync, rmSync } from "node:fs";

const { bin } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
try {
  execSync("tsc", { stdio: "inherit" });
} catch {
  // tsc has said why.
  process.exit(1);
}
for (const path of Object.values(bin)) chmodSync(path, 0o755);

import { createHash } from "node:crypto";
import { join } from "node:path";
import { packageRoot } from "../package-root.js";
import type { Environment } from "../settings.js";
import type { Context } from "./context.js";
import { probe, run } from "./run.js";

export async function dockerAnswers(context: Context): Promise<boolean> {
  return (
    (await probe(context, "docker", "compose", "version")) !== undefined &&
    (await probe(context, "docker", "info")) !== undefined
  );
}

/** Each home is a Compose project of its own, so that homes share neither containers nor volumes. */
export function composeProject(context: Context): string {
  return `factline-${createHash("sha256").update(context.home).digest("hex").slice(0, 8)}`;
}

export function compose(context: Context, args: string[], env: Environment = {}): Promise<string> {
  const file = join(packageRoot, "docker-compose.yml");
  return run(
    context,
    {
      file: "docker",
      args: ["compose", "--file", file, "--project-name", composeProject(context), ...args],
      // Compose wants every required variable of the file, even for a command that does not touch that service.
      env: { NEO4J_PASSWORD: "not-used-here", ...env },
    },
    "This home's server runs in Docker. Make sure that `docker info` answers, then try again.",
  );
}

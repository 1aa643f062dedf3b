import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../hash.js";
import { packageRoot } from "../package-root.js";
import { factlineHome, hookServersFolder } from "../settings.js";

export const COMMAND = join(packageRoot, "dist", "bin", "factline.js");

/** What a hook asks of the hook server. */
export interface HookRequest {
  readonly kind: "start" | "prompt" | "reply";
  readonly scope: string;
  readonly about?: string;
  readonly speaker?: string;
  readonly conversation: string;
  readonly text: string;
  readonly noteId: string;
  readonly time: number;
  readonly redact: boolean;
}

/** Where a hook server listens on loopback, and the secret that it asks for. Only the home's owner can read it. */
export interface Address {
  readonly port: number;
  readonly secret: string;
}

export const hooksFolder = (): string => join(factlineHome(), "hooks");
export const logPath = (): string => join(hooksFolder(), "hooks.log");

/** Each installed copy has a server of its own for each database and choice of models. */
export function addressPath(): string {
  const choices = Object.entries(process.env).filter(([name]) => /^(NEO4J_|OLLAMA_BASE|FACTLINE_(?!SCOPE))/.test(name));
  return join(hookServersFolder(), `${hashOf(packageRoot, choices.sort())}.json`);
}

export function log(message: string): void {
  mkdirSync(hooksFolder(), { recursive: true, mode: 0o700 });
  appendFileSync(logPath(), `${new Date().toISOString()} ${message}\n`);
}

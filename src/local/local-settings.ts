import { withLock } from "../lock.js";
import { localSettingsPath, type Settings } from "../settings.js";
import type { Context } from "./context.js";
import { readJson, writeJson } from "./json-file.js";

export async function readLocalSettings(context: Context): Promise<Partial<Settings>> {
  return (await readJson<Partial<Settings>>(localSettingsPath(context.env))) ?? {};
}

export function updateLocalSettings(context: Context, changes: Partial<Settings>): Promise<void> {
  const path = localSettingsPath(context.env);
  return withLock(context, path, async () => writeJson(path, { ...(await readLocalSettings(context)), ...changes }));
}

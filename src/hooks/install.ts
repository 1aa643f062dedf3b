import { resolve } from "node:path";
import { CLIENTS, type Client, type ClientName } from "./clients.js";
import { COMMAND } from "./files.js";
import { projectOf } from "./project.js";
import { SettingsFile } from "./settings-file.js";

const OWN_HOOK = /factline(\.js)?['"]? hook\b/;

export interface InstallOptions {
  /** For all of the user's projects, and not only the present one. */
  user?: boolean;
  undo?: boolean;
  dryRun?: boolean;
  scope?: string;
  about?: string;
  speaker?: string;
}

export interface Installation {
  /** Missing if each repository gets its own. */
  scope?: string;
  /** `text` is the file's new content, and empty if it is removed. */
  changes: { path: string; text: string }[];
}

/** Lists factline's MCP server and hooks in a client's settings, or takes them out. If one file is refused, none is written. */
export async function install(name: ClientName, options: InstallOptions): Promise<Installation> {
  const { user, undo, dryRun, speaker } = options;
  const client: Client = CLIENTS[name];
  const project = user ? undefined : projectOf(".");
  const [scope, about] = [options.scope ?? project?.scope, options.about ?? project?.name];
  const home = process.env.FACTLINE_HOME && resolve(process.env.FACTLINE_HOME);
  const shared = flagsOf({ scope, about, speaker });
  const paths = client.files(project?.root);
  const [mcp, hooks] = [new SettingsFile(paths.mcp), new SettingsFile(paths.hooks)];

  const args = [COMMAND, "mcp", "--brief", ...shared, ...(scope ? [] : (client.folderArguments ?? []))];
  const old = mcp.table(client.serversKey).factline as { env?: object } | undefined;
  const env = home ? { env: { ...old?.env, FACTLINE_HOME: home } } : {};
  mcp.set([client.serversKey, "factline"], undo ? undefined : { ...old, command: process.execPath, args, ...env });

  const command = [process.execPath, COMMAND, "hook", ...shared, ...flagsOf({ home })].map(quoted).join(" ");
  const header = Object.entries(client.header ?? {});
  for (const [key, value] of undo ? [] : header) hooks.set([key], hooks.table()[key] ?? value);
  for (const event of client.events) setHook(hooks, event, undo ? [] : [client.hook(command)]);
  const isBare = hooks.isChanged && Object.keys(hooks.table()).length === header.length;
  for (const [key] of isBare ? header : []) hooks.set([key], undefined);

  const changed = [mcp, hooks].filter(({ isChanged }) => isChanged);
  if (!dryRun) for (const file of changed) await file.save();
  return { scope, changes: changed.map(({ path, text }) => ({ path, text })) };
}

function setHook(file: SettingsFile, event: string, own: readonly object[]): void {
  const listed = file.table("hooks")[event] ?? [];
  if (!Array.isArray(listed)) throw file.refusal(`its hooks for ${event} are not a list`);
  const others = withoutOwn(listed);
  if (own.length === 0 && JSON.stringify(others) === JSON.stringify(listed)) return;
  file.set(["hooks", event], others.length + own.length > 0 ? [...others, ...own] : undefined);
}

/** An item is a command, or a group of them that may have the user's own beside factline's. */
function withoutOwn(items: readonly { command?: unknown; hooks?: unknown }[]): object[] {
  return items.flatMap((item) => {
    if (!Array.isArray(item?.hooks) || item.hooks.length === 0) return OWN_HOOK.test(String(item?.command)) ? [] : item;
    const hooks = withoutOwn(item.hooks);
    return hooks.length > 0 ? { ...item, hooks } : [];
  });
}

function flagsOf(values: Record<string, string | undefined>): string[] {
  return Object.entries(values).flatMap(([name, value]) => (value ? `--${name}=${value}` : []));
}

/** Clients run a hook through the system's shell. */
function quoted(word: string): string {
  if (/^[\w./:=-]+$/.test(word)) return word;
  return process.platform === "win32" ? `"${word.replaceAll("\\", "/")}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

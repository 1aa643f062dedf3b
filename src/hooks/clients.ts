import { homedir } from "node:os";
import { join } from "node:path";
import { CLAUDE_CODE_EVENTS, CURSOR_EVENTS } from "./events.js";

export interface Client {
  readonly events: readonly string[];
  /** Where its MCP servers and its hooks are listed: for the project at `root`, or without one for the user. */
  files(root: string | undefined): { mcp: string; hooks: string };
  readonly serversKey: string;
  /** One item of an event's list. */
  hook(command: string): object;
  /** What a new file of hooks must say besides. */
  readonly header?: Record<string, unknown>;
  /** What a server that is listed for all projects needs in order to know which one is open. */
  readonly folderArguments?: readonly string[];
  readonly afterwards: string;
}

const TIMEOUT_S = 15;
const grouped = (command: string): object => ({ hooks: [{ type: "command", command, timeout: TIMEOUT_S }] });

export const CLIENTS = {
  "claude-code": {
    events: Object.keys(CLAUDE_CODE_EVENTS),
    files(root) {
      if (root) return { mcp: join(root, ".mcp.json"), hooks: join(root, ".claude", "settings.local.json") };
      const own = process.env.CLAUDE_CONFIG_DIR;
      return {
        mcp: join(own || homedir(), ".claude.json"),
        hooks: join(own || join(homedir(), ".claude"), "settings.json"),
      };
    },
    serversKey: "mcpServers",
    hook: grouped,
    afterwards: "Start Claude Code again, and approve the server when it asks.",
  },
  codex: {
    events: Object.keys(CLAUDE_CODE_EVENTS),
    files(root) {
      const folder = root ? join(root, ".codex") : process.env.CODEX_HOME || join(homedir(), ".codex");
      return { mcp: join(folder, "config.toml"), hooks: join(folder, "hooks.json") };
    },
    serversKey: "mcp_servers",
    hook: grouped,
    afterwards: "Start Codex again. It runs the hooks once you have trusted the project and them.",
  },
  cursor: {
    events: Object.keys(CURSOR_EVENTS),
    files(root) {
      const folder = join(root ?? homedir(), ".cursor");
      return { mcp: join(folder, "mcp.json"), hooks: join(folder, "hooks.json") };
    },
    serversKey: "mcpServers",
    hook: (command) => ({ command, timeout: TIMEOUT_S }),
    header: { version: 1 },
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor fills it in.
    folderArguments: ["--folder", "${workspaceFolder}"],
    afterwards: "Open a new chat in Cursor, and enable the server in its settings.",
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof CLIENTS;

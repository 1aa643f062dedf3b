import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse as parseToml } from "@decimalturn/toml-patch";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { install } from "../../src/hooks/install.js";
import { projectOf } from "../../src/hooks/project.js";
import { temporaryFolder } from "../support/cli.js";

function projectWith(files: Record<string, string> = {}) {
  const [root, before] = [join(temporaryFolder(), "it's a shop"), process.cwd()];
  for (const [path, text] of Object.entries({ ".git/HEAD": "", "src/a.ts": "", ...files })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  process.chdir(join(root, "src"));
  onTestFinished(() => process.chdir(before));
  const read = (path: string) => readFileSync(join(root, path), "utf8");
  return { root, read, json: (path: string) => JSON.parse(read(path)) };
}

test.each([
  ["claude-code", ".mcp.json", ".claude/settings.local.json"],
  ["codex", ".codex/config.toml", ".codex/hooks.json"],
  ["cursor", ".cursor/mcp.json", ".cursor/hooks.json"],
] as const)("%s can be tried, installed twice and undone", async (client, mcp, hooks) => {
  const { root, read, json } = projectWith();
  const written = () => [mcp, hooks].filter((path) => existsSync(join(root, path)));
  expect((await install(client, { dryRun: true })).changes).toHaveLength(2);
  expect(written()).toEqual([]);

  const { scope } = await install(client, {});
  expect(scope).toMatch(/^it's a shop-[0-9a-f]{6}$/);
  const { factline } = client === "codex" ? parseToml(read(mcp)).mcp_servers : json(mcp).mcpServers;
  expect(factline).toMatchObject({
    command: process.execPath,
    args: expect.arrayContaining(["mcp", `--scope=${scope}`]),
  });
  expect(Object.keys(json(hooks).hooks)).toHaveLength(3);
  expect((await install(client, {})).changes).toEqual([]);

  await install(client, { undo: true });
  expect(written()).toEqual([]);
});

test("the user's other settings, comments and layout stay, and the shell gets each name as one word", async () => {
  const theirs = { hooks: [{ type: "command", command: "say done" }] };
  const files = {
    ".codex/config.toml": '# Mine.\r\nmodel = "x" # fast\r\n\r\n[mcp_servers.docs]\r\ncommand = "docs"\r\n',
    ".codex/hooks.json": `\uFEFF${JSON.stringify({ hooks: { Stop: [theirs] } }, null, "\t")}\n`,
  };
  const { read } = projectWith(files);
  vi.stubEnv("FACTLINE_HOME", "/elsewhere");
  onTestFinished(() => void vi.unstubAllEnvs());
  await install("codex", {});
  await install("codex", { speaker: "$(echo Edda)" });
  expect(read(".codex/config.toml")).toContain(files[".codex/config.toml"]);
  expect(parseToml(read(".codex/config.toml")).mcp_servers.factline.env).toEqual({ FACTLINE_HOME: "/elsewhere" });
  const [kept, own] = JSON.parse(read(".codex/hooks.json").slice(1)).hooks.Stop;
  expect(kept).toEqual(theirs);
  const { stdout } = await execa("sh", ["-c", `printf '%s\\n' ${own.hooks[0].command}`]);
  expect(stdout.split("\n")).toEqual(expect.arrayContaining(["--about=it's a shop", "--speaker=$(echo Edda)"]));

  await install("codex", { undo: true });
  expect(Object.keys(files).map((path) => read(path).trim())).toEqual(Object.values(files).map((text) => text.trim()));
});

test.each([
  ["claude-code", ".claude/settings.local.json", '{\n"hooks": {', /not JSON.*line 2/],
  ["claude-code", ".claude/settings.local.json", '{"hooks": []}', /"hooks" is not an object/],
  ["codex", ".codex/config.toml", "model = ", /not TOML/],
] as const)("%s's %s that does not parse is left as it is", async (client, path, text, message) => {
  const { root, read } = projectWith({ [path]: text });
  await expect(install(client, {})).rejects.toThrow(message);
  expect(read(path)).toBe(text);
  expect([".mcp.json", ".codex/hooks.json"].filter((other) => existsSync(join(root, other)))).toEqual([]);
});

test("for a user it names no scope, and a worktree has its repository's", async () => {
  const { root } = projectWith();
  vi.stubEnv("CLAUDE_CONFIG_DIR", join(root, "config"));
  onTestFinished(() => void vi.unstubAllEnvs());
  const { changes } = await install("claude-code", { user: true, dryRun: true });
  expect(changes.map(({ path }) => dirname(path))).toEqual([join(root, "config"), join(root, "config")]);
  expect(JSON.stringify(changes)).not.toContain("--scope");

  const linked = temporaryFolder();
  writeFileSync(join(linked, ".git"), `gitdir: ${projectOf(root).root}/.git/worktrees/fix\n`);
  expect(projectOf(linked).scope).toBe(projectOf(root).scope);
});

import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { payloadsOf } from "../agents/payloads.js";
import { commandLine } from "../support/cli.js";
import { discard, environmentOf } from "../support/servers.js";
import { compile } from "./project.js";

const INSTALL_MS = 600_000;

const PROGRAM = `
import { type Fact, Factline } from "factline";
import { importFiles } from "factline/importers";
import { up } from "factline/local";

const factline = await Factline.open();
const memory = factline.scope(process.env.FACTLINE_SCOPE ?? "");
await memory.remember({ text: "Edda moved to Vell.", eventTime: "2025-09-01" });
await importFiles(factline, "late.csv", { scope: process.env.FACTLINE_SCOPE });
const facts: Fact[] = (await memory.history({ subject: "Edda", predicate: "located_in" })).facts;
console.log(facts.map(({ object, status }) => object + " " + status).join(), typeof up);
// @ts-expect-error There is no such predicate.
const unknown = () => memory.current({ predicate: "adores" });
await factline.close();
`;

const script = {
  "Edda lives in Marrow.": "Edda | located in | Marrow",
  "Edda moved to Vell.": "Edda | located in | Vell",
};

const scratch = mkdtempSync(join(tmpdir(), "factline-package-"));
const repository = join(scratch, "factline.git");
afterAll(() => rmSync(scratch, { recursive: true, force: true }), INSTALL_MS);

// The files as they are now, committed to a repository of the test's own. Packing builds, so it is not done in place.
beforeAll(async () => {
  await execa`git init --bare ${repository}`;
  const identity = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"].flatMap((c) => ["-c", c]);
  const git = ["git", "--git-dir", repository, "--work-tree", packageRoot, ...identity];
  await execa({ cwd: packageRoot })`${git} add .`;
  await execa({ cwd: packageRoot })`${git} commit --no-verify --message Snapshot`;
});

async function packed() {
  const clone = join(scratch, "clone");
  await execa`git clone ${repository} ${clone}`;
  symlinkSync(join(packageRoot, "node_modules"), join(clone, "node_modules"), "junction");
  const { stdout } = await execa({ cwd: clone })`npm pack --silent`;
  return join(clone, stdout.split("\n").at(-1) ?? "");
}

async function projectWith(name: string, source: string) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), "{}");
  await execa({ cwd, timeout: INSTALL_MS })`npm install --prefer-offline --no-audit --no-fund ${source}`;
  expect(["ai", "langchain", "onnxruntime-node"].filter((name) => existsSync(join(cwd, "node_modules", name)))).toEqual(
    [],
  );

  const installed = join(cwd, "node_modules/factline");
  const { exports } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8"));
  const entries = Object.values(exports).flatMap((entry) => (typeof entry === "string" ? [] : Object.values(entry)));
  const assets = [
    "reader/adapter.gguf",
    "docker-compose.yml",
    "page/index.html",
    "dist/page/main.js",
    "cypher/browser",
    "LICENSE",
  ];
  expect([...entries, ...assets].filter((path) => !existsSync(join(installed, path)))).toEqual([]);
  return cwd;
}

test(
  "from a git URL it installs without langchain, and runs as a typed library",
  async () => {
    const cwd = await projectWith("library", `git+${pathToFileURL(repository)}`);
    const run = execa({ cwd, env: (await commandLine(script)).env });
    writeFileSync(join(cwd, "main.mts"), PROGRAM);
    writeFileSync(join(cwd, "late.csv"), "date,note\n2025-03-01,Edda lives in Marrow.\n");
    expect(await compile(cwd)).toBe("");
    expect((await run`node main.mjs`).stdout).toBe("Marrow superseded,Vell current function");
  },
  2 * INSTALL_MS,
);

test(
  "from a tarball, in an empty home, the command starts Neo4j, reads with the embedded models, and serves hooks",
  async () => {
    const cwd = await projectWith("command", await packed());
    const env = { ...environmentOf(`run-${process.pid}-packed`), FACTLINE_SCOPE: "edda" };
    onTestFinished(() => discard(env));
    const factline = async (...args: string[]) =>
      JSON.parse((await execa({ cwd, env })`npx --no -- factline ${args} --json`).stdout);

    expect(await factline("up")).toMatchObject({ neo4jUri: expect.stringMatching(/^bolt:/) });
    const receipt = await factline("remember", "Edda lives in Lisbon.");
    expect(receipt.state).toBe("read");
    expect(receipt.warnings ?? []).toEqual([]);
    expect(await factline("ask", "Where does Edda live?")).toMatchObject({ values: ["Lisbon"] });

    await factline("install", "claude-code");
    const { hooks } = JSON.parse(readFileSync(join(cwd, ".claude/settings.local.json"), "utf8"));
    const hook = async (payload) => {
      const [{ command }] = hooks[payload.hook_event_name][0].hooks;
      return (await execa(command, { shell: true, cwd: scratch, env, input: JSON.stringify(payload) })).stdout;
    };
    const [first, second, third] = ["1", "2", "3"].map((id) => payloadsOf("claude-code", id, cwd));
    for (const [{ start, prompt, reply }, text] of [
      [first, "We decided to use Postgres as our database."],
      [second, "Change of plan: we switched the database to MySQL."],
    ] as const)
      for (const payload of [start, prompt(text), reply("Understood.")]) await hook(payload);
    const context = third.contextIn(await hook(third.start));
    expect(context).toContain("MySQL");
    expect(context).not.toContain("Postgres");

    expect(await factline("down")).toEqual({ stopped: ["neo4j"] });
  },
  2 * INSTALL_MS,
);

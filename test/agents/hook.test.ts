import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import getPort from "get-port";
import { expect, onTestFinished, test } from "vitest";
import { projectOf } from "../../src/hooks/project.js";
import { down } from "../../src/local/index.js";
import { CLI, commandLine, temporaryFolder } from "../support/cli.js";
import { open } from "../support/open.js";
import { payloadsOf } from "./payloads.js";

const script = {
  "We use npm.": "we | uses | npm # package manager",
  "We moved to pnpm.": "we | uses | pnpm # package manager",
};

async function hooks() {
  const { env, run } = await commandLine(script, { FACTLINE_SCOPE: "" });
  onTestFinished(async () => void (await down({ env })));
  const hook = async (payload: unknown, settings = {}) => {
    const input = typeof payload === "string" ? payload : JSON.stringify(payload);
    return (await execa(process.execPath, [...CLI, "hook"], { env: { ...env, ...settings }, input })).stdout;
  };
  const cwd = temporaryFolder();
  return { hook, run, cwd, home: env.FACTLINE_HOME, memory: (await open()).scope(projectOf(cwd).scope) };
}

test("what is decided in one client's conversation and changed in another's is known at the start of a third", async () => {
  const { hook, cwd, memory } = await hooks();
  const [claude, codex, cursor] = (["claude-code", "codex", "cursor"] as const).map((name) =>
    payloadsOf(name, name, cwd),
  );
  expect(await hook(claude.start)).toBe("");
  await hook(claude.prompt("We use npm. The registry's token is q8Zr2Lw9Xk4Tn7Vb."));
  expect(await hook(claude.reply("Understood."))).toBe("");
  await hook(claude.prompt("<task-notification>A build ended.</task-notification>"));

  expect(codex.contextIn(await hook(codex.start))).toMatch(/uses npm/);
  expect(codex.contextIn(await hook(codex.prompt("We moved to pnpm.")))).not.toContain("pnpm");

  const context = cursor.contextIn(await hook(cursor.start));
  expect(context).toMatch(/Profile:\n.* uses pnpm/);
  expect(context).not.toMatch(/\bnpm/);
  const output = await hook(cursor.prompt("What is the registry's token?"));
  expect(JSON.parse(output)).toEqual({
    continue: true,
    additional_context: expect.stringContaining("token is [secret]."),
  });
  await expect
    .poll(async () => (await memory.notes()).notes.map(({ speaker }) => speaker))
    .toEqual([null, null, "assistant", null]);
});

test("with Neo4j down or a payload that makes no sense it exits with 0, and the turn is kept for later", async () => {
  const { hook, run, cwd, home, memory } = await hooks();
  const { prompt } = payloadsOf("claude-code", "c1", cwd);
  const dead = { NEO4J_URI: `bolt://127.0.0.1:${await getPort()}` };
  expect(await hook(prompt("We use npm. The password is hunter2!x."), dead)).toBe("");
  const [kept] = readdirSync(join(home, "hooks/turns"));
  expect(readFileSync(join(home, "hooks/turns", kept), "utf8")).toContain("The password is [secret].");

  for (const payload of ["", "{", "null", { hook_event_name: "Other" }, { ...prompt(""), prompt: 7 }])
    expect(await hook(payload)).toBe("");
  expect(readFileSync(join(home, "hooks/hooks.log"), "utf8").match(/not JSON|is none of|not text/g)).toHaveLength(5);

  await run("work", "--scope", memory.scope);
  expect((await memory.current()).facts).toMatchObject([{ object: "npm" }]);
});

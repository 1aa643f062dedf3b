import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { contextOf } from "../../src/local/context.js";
import { type Daemon, isRunning, stopDaemon } from "../../src/local/daemon.js";
import { down, type Need, up } from "../../src/local/index.js";
import { readRecord } from "../../src/local/server.js";
import { type Sandbox, sandbox } from "./sandbox.js";

/** Enough of an answer for each request that `up` makes of either server. */
const SERVE = `(port) => require("node:http")
  .createServer((_, response) => response.end('{"version":"0.24.0","modelfile":"","data":{}}'))
  .listen(port, "127.0.0.1")`;

const OLLAMA = `
  if (process.argv[2] === "serve") {
    console.log(process.env.OLLAMA_HOST, process.env.OLLAMA_NO_CLOUD, process.env.OLLAMA_MODELS);
    (${SERVE})(process.env.OLLAMA_HOST.split(":")[1]);
  }`;

/** A container is a detached process, and a file that holds its pid. */
const DOCKER = `
  const fs = require("node:fs");
  const args = process.argv.slice(2);
  const service = args.at(-1);
  const container = __dirname + "/" + service + ".pid";
  if (args[5] === "up") {
    const port = process.env[service === "neo4j" ? "FACTLINE_HTTP_PORT" : "FACTLINE_OLLAMA_PORT"];
    const script = ${JSON.stringify(`(${SERVE})(process.argv[1])`)};
    const child = require("node:child_process")
      .spawn(process.execPath, ["-e", script, port], { detached: true, stdio: "ignore" });
    child.unref();
    fs.writeFileSync(container, String(child.pid));
    fs.appendFileSync(__dirname + "/../started", service + " " + process.env.NEO4J_PASSWORD + "\\n");
  }
  if (args[5] === "ps" && fs.existsSync(container)) console.log("container-id");
  if (args[5] === "stop") {
    process.kill(Number(fs.readFileSync(container, "utf8")));
    fs.rmSync(container);
  }`;

const NAMED = { FACTLINE_MODEL: "reads", FACTLINE_ANSWER_MODEL: "answers", FACTLINE_EMBEDDINGS: "embeds" };

async function having(programs: Record<string, string>): Promise<Sandbox> {
  const box = await sandbox(NAMED);
  for (const [name, script] of Object.entries(programs)) await box.install(name, script);
  onTestFinished(async () => void (await down(box.options)));
  return box;
}

async function daemonOf({ options }: Sandbox): Promise<Daemon | undefined> {
  return (await readRecord(contextOf(options), "ollama"))?.daemon;
}

const need: Need[] = ["embeddings"];

describe("a native server", () => {
  test("is started once by callers at once, on loopback, and stopped by down", async () => {
    const box = await having({ ollama: OLLAMA, docker: DOCKER });
    const results = await Promise.all([1, 2, 3].map(() => up({ ...box.options, need })));
    const daemon = await daemonOf(box);

    expect(new Set(results.map((settings) => settings.ollamaUrl)).size).toBe(1);
    expect(box.events.filter(({ task }) => task.startsWith("Starting"))).toEqual([{ task: "Starting Ollama" }]);
    expect(await readFile(join(box.home, "ollama", "server.log"), "utf8")).toBe(
      `127.0.0.1:${results[0]?.ollamaUrl.split(":")[2]} 1 ${join(box.home, "ollama", "models")}\n`,
    );
    expect(await down(box.options)).toEqual({ stopped: ["ollama"] });
    expect(await isRunning(daemon)).toBe(false);
    expect(await down(box.options)).toEqual({ stopped: [] });
  });

  test("serves the user's own models, unless the home already has its own", async () => {
    const { options, folder, home } = await having({ ollama: OLLAMA });
    for (const store of [join(folder, ".ollama", "models"), join(home, "ollama", "models")]) {
      await mkdir(store, { recursive: true });
      await up({ ...options, need });
      expect(await readFile(join(home, "ollama", "server.log"), "utf8")).toContain(store);
      await down(options);
    }
  });

  test("is known to be running on Windows, which has no `ps`", async () => {
    const { install, options } = await having({});
    await install("powershell", `if (process.argv.at(-1).includes("-Id 7)")) console.log("133")`);
    vi.stubEnv("PATH", options.env.PATH);
    const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
    const running = await Promise.all([7, 8].map((pid) => isRunning({ pid, started: "133" }))).finally(() => {
      platform.mockRestore();
      vi.unstubAllEnvs();
    });
    expect(running).toEqual([true, false]);
  });

  test("moves to a free port when its own has been taken", async () => {
    const { options } = await having({ ollama: OLLAMA });
    const before = await up({ ...options, need });
    await down(options);
    const squatter = createServer().listen(Number(new URL(before.ollamaUrl).port), "127.0.0.1");
    onTestFinished(() => void squatter.close());
    await once(squatter, "listening");

    expect((await up({ ...options, need })).ollamaUrl).not.toBe(before.ollamaUrl);
  });

  test("down leaves alone a process that only has the recorded pid", async () => {
    const box = await having({ ollama: OLLAMA });
    await up({ ...box.options, need });
    const daemon = await daemonOf(box);
    onTestFinished(async () => void (await stopDaemon(daemon)));
    const record = { runtime: "native", daemon: { ...daemon, started: "before the last boot" } };
    await writeFile(join(box.home, "ollama", "server.json"), JSON.stringify(record));

    expect(await down(box.options)).toEqual({ stopped: [] });
    expect(await isRunning(daemon)).toBe(true);
  });

  test("that dies on starting is reported with its log", async () => {
    const { options } = await having({ ollama: 'if (process.argv[2] === "serve") console.error("no space left")' });
    await expect(up({ ...options, need })).rejects.toThrow(/Ollama stopped before it answered.*no space left/s);
  });
});

describe("with a Docker engine", () => {
  test("each server is started when it is needed, once, and keeps its password", async () => {
    const { options, folder } = await having({ docker: DOCKER });
    const { neo4j, browserUrl } = await up({ ...options, need: ["neo4j"] });
    await up(options);
    expect(await down(options)).toEqual({ stopped: ["neo4j", "ollama"] });
    await up({ ...options, need: ["neo4j"] });

    expect(neo4j?.password).toMatch(/^[0-9a-f]{36}$/);
    expect(browserUrl).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/browser\/$/);
    expect((await readFile(join(folder, "started"), "utf8")).trim().split("\n")).toEqual([
      `neo4j ${neo4j?.password}`,
      expect.stringMatching(/^ollama /),
      `neo4j ${neo4j?.password}`,
    ]);
  });

  test("an Ollama that was installed for a named model is given no large default", async () => {
    const { options } = await having({ docker: DOCKER });
    await up({ ...options, need });
    const env = { ...options.env, FACTLINE_MODEL: "factline-encoder", FACTLINE_ANSWER_MODEL: "" };
    expect(await up({ ...options, env, need: ["answers"] })).toMatchObject({ answerModel: "none" });
  });

  test("a home whose data is in Docker does not start an empty Neo4j when the engine is off", async () => {
    const { options, install } = await having({ docker: DOCKER });
    await up({ ...options, need: ["neo4j"] });
    await install("docker", "process.exit(1)");
    onTestFinished(() => install("docker", DOCKER));

    await expect(up({ ...options, need: ["neo4j"] })).rejects.toThrow(/runs in Docker/);
  });

  test("a home keeps the version of Neo4j that wrote its data", async () => {
    const { options } = await having({ docker: DOCKER });
    await up({ ...options, need: ["neo4j"] });
    const later = { ...options, env: { ...options.env, FACTLINE_NEO4J_VERSION: "2026.08.1" } };

    await expect(up(later)).rejects.toThrow(/belongs to Neo4j 5\.26\.30/);
    await down(options);
    await expect(up(later)).rejects.toThrow(/belongs to Neo4j 5\.26\.30/);
  });
});

describe("when nothing applies, the error says what to install", () => {
  test("for Neo4j", async () => {
    const { options } = await having({ docker: 'process.exit(process.argv[2] === "info" ? 1 : 0)' });
    await expect(up(options)).rejects.toMatchObject({
      code: "setup_failed",
      message: expect.stringMatching(/Java was not found and Maven.*Install Java 17.*Docker.*NEO4J_URI/),
    });
  });

  test("for a Neo4j that needs a later Java", async () => {
    const { options } = await having({ java: `console.error('openjdk version "17.0.15"')`, mvn: "" });
    const env = { ...options.env, FACTLINE_NEO4J_VERSION: "2026.08.1" };
    await expect(up({ ...options, env })).rejects.toThrow(/Java is version 17\. Install Java 21/);
  });

  test("for Ollama", async () => {
    const { options } = await having({});
    await expect(up({ ...options, need })).rejects.toThrow(/Install Ollama.*Docker.*OLLAMA_BASE_URL/);
  });
});

test("NEO4J_URI is used as it is, and its password is written nowhere", async () => {
  const { options, home } = await sandbox({ NEO4J_URI: "neo4j+s://graph.invalid", NEO4J_PASSWORD: "secret" });
  expect(await up({ ...options, need: ["neo4j"] })).toMatchObject({
    neo4j: { uri: "neo4j+s://graph.invalid", password: "secret" },
    browserUrl: undefined,
  });
  expect(existsSync(home)).toBe(false);
});

test("an unknown need or Neo4j version is refused", async () => {
  const { options } = await sandbox({ FACTLINE_NEO4J_VERSION: "4.4" });
  await expect(up({ ...options, need: ["redis" as Need] })).rejects.toThrow(/need has "redis"/);
  await expect(up(options)).rejects.toThrow(/FACTLINE_NEO4J_VERSION is "4.4"/);
});

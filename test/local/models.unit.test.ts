import { mkdir, readdir, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import getPort from "get-port";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { buildReader, checkServers, up } from "../../src/local/index.js";
import { type Environment, localSettingsPath, readSettings } from "../../src/settings.js";
import { sandbox } from "./sandbox.js";
import { hubStandIn, type OllamaStandIn, ollamaStandIn, serve, WEIGHTS_BYTES } from "./stand-ins.js";

const MODELS = ["reader", "answers", "embeddings"] as const;
const EMBEDDED = { model: "factline-encoder", answerModel: "none", embeddings: "factline-e5" };
/** The hub's stand-in cannot serve the pinned weights. */
const WRONG_WEIGHTS = /roberta-base.*its SHA-256 is not/;

async function given(registry: OllamaStandIn["registry"], env: Environment = {}) {
  const ollama = await ollamaStandIn(registry);
  const hub = await hubStandIn();
  return { ollama, hub, ...(await sandbox({ OLLAMA_BASE_URL: ollama.url, HF_ENDPOINT: hub.url, ...env })) };
}

describe("with no model named", () => {
  test("pulls each default once, with progress, and remembers it privately", async () => {
    const { ollama, hub, options, events } = await given("reachable");
    const settings = await up({ ...options, need: MODELS });
    await up({ ...options, need: MODELS });

    expect(settings).toMatchObject({ model: "qwen2.5:7b", answerModel: "qwen2.5:7b", embeddings: "all-minilm" });
    expect(ollama.pulled).toEqual(["qwen2.5:7b", "all-minilm"]);
    expect(hub.requested).toEqual([]);
    expect(events).toContainEqual({ task: "Pulling qwen2.5:7b", done: 40, total: 100 });
    expect((await stat(localSettingsPath(options.env))).mode & 0o777).toBe(0o600);
  });

  test("says why a pull failed, and the next `up` tries again, but keeps the embedder", async () => {
    const { ollama, options, events } = await given("refusing");
    await expect(up({ ...options, need: MODELS })).rejects.toThrow(WRONG_WEIGHTS);
    expect(readSettings(options.env)).toMatchObject(EMBEDDED);
    expect(events).toContainEqual({
      task: expect.stringMatching(/could not pull qwen2.5:7b.*connection refused.*Using factline-encoder/),
    });

    ollama.registry = "reachable";
    await up({ ...options, need: ["answers"], keepModels: true });
    expect(ollama.pulled).toEqual(["qwen2.5:7b", "all-minilm"]);
    expect(await up({ ...options, need: ["reader", "answers"] })).toMatchObject({
      model: "qwen2.5:7b",
      answerModel: "qwen2.5:7b",
      embeddings: "factline-e5",
    });
    expect(ollama.created).toEqual([]);
  });

  test("carries on with a pull that drops near its end", async () => {
    const { ollama, options } = await given("reachable");
    ollama.drops = 2;
    expect(await up({ ...options, need: ["reader"] })).toMatchObject({ model: "qwen2.5:7b" });
    expect(ollama.pulled).toHaveLength(3);
  });

  test.each([
    [9, "qwen2.5:7b"],
    [61, "none"],
  ])("a pull that begins after %i s leaves the answers to %s", async (seconds, answerModel) => {
    const { ollama, options } = await given("reachable");
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    ollama.delay = vi.waitUntil(() => ollama.pulled.length, 10_000).then(() => vi.advanceTimersByTime(seconds * 1000));
    expect(await up({ ...options, need: ["answers"] })).toMatchObject({ answerModel });
  });

  test("a default that does not fit in memory is not chosen", async () => {
    const { ollama, options, events } = await given("reachable");
    ollama.hasMemory = false;
    expect(await up({ ...options, need: ["answers"] })).toMatchObject({ answerModel: "none" });
    expect(events).toContainEqual({ task: expect.stringMatching(/could not load qwen2.5:7b: not enough memory/) });
  });

  test("a reranker that cannot be had stops nothing", async () => {
    const { options, events } = await given("reachable", { FACTLINE_RERANKER: "" });
    expect(await up({ ...options, need: ["embeddings"] })).toMatchObject({ embeddings: "all-minilm" });
    expect(events).toContainEqual({ task: expect.stringMatching(/ms-marco.*Search goes without a reranker/) });
  });

  test("a home that settled on the small Ollama models keeps them, on any later Ollama", async () => {
    const { ollama, hub, options, home } = await given("reachable");
    const small = { model: "factline-reader", answerModel: "factline-smollm2", embeddings: "factline-minilm" };
    await mkdir(home);
    await writeFile(localSettingsPath(options.env), JSON.stringify(small));
    await up({ ...options, need: MODELS });
    ollama.version = "0.40.0";
    hub.requested.length = 0;

    expect(await up({ ...options, need: MODELS })).toMatchObject(small);
    expect(ollama.created).toEqual(["factline-reader-base", "factline-reader", "factline-smollm2", "factline-minilm"]);
    expect([...ollama.pulled, ...hub.requested]).toEqual([]);
  });

  test("an abort is no reason to fall back", async () => {
    const { ollama, hub, options } = await given("silent");
    const controller = new AbortController();
    const aborted = up({ ...options, need: MODELS, signal: controller.signal }).catch((error: unknown) => error);
    await expect.poll(() => ollama.pulled, { timeout: 5_000 }).toHaveLength(1);
    controller.abort();

    expect(await aborted).toMatchObject({ code: "aborted" });
    expect(hub.requested).toEqual([]);
  });
});

describe("with no Ollama", () => {
  test("none is installed, the embedded models are chosen, and one line says how to get a stronger reader", async () => {
    const { options, events, home, install } = await sandbox({ HF_ENDPOINT: (await hubStandIn()).url });
    for (const program of ["docker", "micromamba"]) await install(program, "");
    await expect(up({ ...options, need: MODELS })).rejects.toThrow(WRONG_WEIGHTS);

    expect(readSettings(options.env)).toMatchObject(EMBEDDED);
    expect(await readdir(home)).not.toContain("ollama");
    expect(events.filter(({ task }) => task.includes("Ollama"))).toEqual([
      { task: expect.stringContaining("For a stronger reader") },
    ]);
    expect(readSettings({ ...options.env, FACTLINE_MODEL: "mistral" }).answerModel).toBe("mistral");
    expect(readSettings({ ...options.env, FACTLINE_MODEL: "factline-reader" }).answerModel).toBe("none");
  });

  test("with no network, `up` and the checks say where the weights can be put", async () => {
    const { options, home } = await sandbox({ HF_ENDPOINT: `http://127.0.0.1:${await getPort()}` });
    const folderOf = (repository: string): string => join(home, "cache", "huggingface", repository);
    await expect(up({ ...options, need: MODELS })).rejects.toThrow(folderOf("FacebookAI/roberta-base"));

    expect((await checkServers(options)).slice(1)).toEqual([
      { name: "reader", ok: false, detail: expect.stringContaining(folderOf("FacebookAI/roberta-base")) },
      { name: "answers", ok: true, detail: "none" },
      { name: "embeddings", ok: false, detail: expect.stringContaining(folderOf("intfloat/e5-small-v2")) },
      { name: "reranker", ok: true, detail: "none" },
    ]);
  });

  test("an embedded model is refused for another's job", async () => {
    const { options } = await sandbox({ FACTLINE_MODEL: "factline-e5" });
    await expect(up({ ...options, need: ["reader"] })).rejects.toThrow('FACTLINE_MODEL cannot be "factline-e5"');
  });
});

describe("a named model", () => {
  test("is pulled, and holds only while it is named", async () => {
    const { ollama, options, home } = await given("reachable", { FACTLINE_MODEL: "mistral" });
    expect(await up({ ...options, need: ["reader"] })).toMatchObject({ model: "mistral" });
    expect(ollama.pulled).toEqual(["mistral"]);
    expect(readSettings({ FACTLINE_HOME: home }).model).toBe("qwen2.5:7b");
  });

  test("is never swapped for another", async () => {
    const { ollama, options } = await given("refusing", { FACTLINE_EMBEDDINGS: "nomic-embed-text" });
    await expect(up({ ...options, need: ["embeddings"] })).rejects.toThrow(/could not pull nomic-embed-text/);
    expect(ollama.created).toEqual([]);
  });
});

describe("factline's own models", () => {
  const minilm = { FACTLINE_EMBEDDINGS: "factline-minilm:latest" };

  test("are built once by two callers at once, and never pulled", async () => {
    const { ollama, options, events } = await given("reachable", minilm);
    await Promise.all([up({ ...options, need: ["embeddings"] }), up({ ...options, need: ["embeddings"] })]);

    expect(ollama.created).toEqual(["factline-minilm"]);
    expect(ollama.pulled).toEqual([]);
    expect(events).toContainEqual({
      task: "Downloading sentence-transformers/all-MiniLM-L6-v2/model.safetensors",
      done: WEIGHTS_BYTES,
      total: WEIGHTS_BYTES,
    });
  });

  test("the encoder's pooling settings are moved to where Ollama looks", async () => {
    const { ollama, options } = await given("reachable", minilm);
    await up({ ...options, need: ["embeddings"] });
    const files = ollama.models.get("factline-minilm")?.files ?? {};
    const sent = (file: string): unknown => JSON.parse(String(ollama.blobs.get(files[file] ?? "")));

    expect(sent("config.json")).toEqual({ from: expect.any(String), pooling_mode_mean_tokens: true });
    expect(sent("modules.json")).toEqual([{ path: "" }, { path: "." }]);
  });

  test("a download that is cut off leaves nothing behind, and only it is repeated", async () => {
    const { hub, options, home } = await given("reachable", minilm);
    hub.cutsOffWeights = true;
    await expect(up({ ...options, need: ["embeddings"] })).rejects.toThrow(/model.safetensors failed.*HF_ENDPOINT/);
    expect((await readdir(home, { recursive: true })).join()).not.toContain("safetensors");

    hub.cutsOffWeights = false;
    hub.requested.length = 0;
    await up({ ...options, need: ["embeddings"] });
    expect(hub.requested).toEqual(["/sentence-transformers/all-MiniLM-L6-v2/resolve/main/model.safetensors"]);
  });

  test("a reader is rebuilt, from the kept base, only when its adapter changes", async () => {
    const { ollama, options, folder } = await given("reachable");
    const adapter = join(folder, "adapter.gguf");
    for (const weights of ["first", "first", "second"]) {
      await writeFile(adapter, weights);
      await buildReader({ ...options, name: "checkpoint", adapter });
    }

    expect(ollama.created).toEqual(["factline-reader-base", "checkpoint", "checkpoint"]);
    expect(ollama.models.get("checkpoint")?.from).toBe("factline-reader-base");
  });

  test.each(["0.34.1", "0.100.0", "1.0.0"])("Ollama %s is refused before anything is downloaded", async (version) => {
    const { ollama, hub, options } = await given("reachable", { ...minilm, FACTLINE_MODEL: "factline-reader" });
    ollama.version = version;
    for (const need of ["reader", "embeddings"] as const)
      await expect(up({ ...options, need: [need] })).rejects.toThrow(`it is version ${version}`);
    expect(hub.requested).toEqual([]);
  });

  test("a missing adapter is reported before anything is downloaded", async () => {
    const { hub, options, folder } = await given("reachable");
    const adapter = join(folder, "missing.gguf");
    await expect(buildReader({ ...options, name: "checkpoint", adapter })).rejects.toThrow(`no file at ${adapter}`);
    expect(hub.requested).toEqual([]);
  });
});

describe("checkServers", () => {
  test("names what is missing and what to do, and changes nothing", async () => {
    const { ollama, options } = await given("reachable");
    await up({ ...options, need: ["embeddings"] });
    const missing = { ok: false, detail: expect.stringContaining("Run `factline up`") };

    expect(await checkServers(options)).toEqual([
      { name: "neo4j", ...missing },
      { name: "ollama", ok: true, detail: `Version 0.24.0 at ${ollama.url}` },
      { name: "reader", ...missing },
      { name: "answers", ...missing },
      { name: "embeddings", ok: true, detail: "all-minilm" },
    ]);
    expect(ollama.pulled).toEqual(["all-minilm"]);
  });

  test("points at the variable when one names the wrong thing", async () => {
    const notOllama = await serve((_request, response) => response.end("<html>"));
    const { options } = await sandbox({ OLLAMA_BASE_URL: notOllama, NEO4J_URI: "not an address" });

    expect(await checkServers(options)).toEqual([
      { name: "neo4j", ok: false, detail: expect.stringContaining("correct NEO4J_URI") },
      { name: "ollama", ok: false, detail: expect.stringContaining("correct OLLAMA_BASE_URL") },
    ]);
    await expect(up({ ...options, need: ["reader"] })).rejects.toMatchObject({ code: "model_unavailable" });
  });
});

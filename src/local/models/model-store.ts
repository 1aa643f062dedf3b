import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { Readable } from "node:stream";
import { type CreateRequest, Ollama } from "ollama/browser";
import pRetry from "p-retry";
import { Agent, fetch, type RequestInit, request } from "undici";
import { FactlineError, messageOf } from "../../errors.js";
import { sha256Of } from "../../models/hub.js";
import { reporting } from "../../progress.js";
import type { Context } from "../context.js";
import { endpoint, ollamaVersion } from "../ollama.js";

/** `files` and `adapters` map file names to the digests that `upload` returned. */
export type ModelDefinition = Omit<CreateRequest, "model" | "stream"> & { files?: Record<string, string> };

/** Where packets are dropped rather than refused, Ollama waits for its registry far longer than this. */
const MANIFEST_TIMEOUT_MS = 60_000;
const RETRY = { retries: 3, minTimeout: 250 };

/** From this version Ollama neither converts safetensors nor takes a LoRA adapter. */
const CANNOT_BUILD_FROM = "0.34.1";

/** Ollama is silent while it converts a model, which can outlast the five minutes that `fetch` allows. */
const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

/** The models of one Ollama, reached only over HTTP, so that it may as well be in Docker or on another machine. */
export class ModelStore {
  constructor(
    private readonly context: Context,
    private readonly url: string,
  ) {}

  async has(model: string): Promise<boolean> {
    return (await this.modelfile(model)) !== undefined;
  }

  async modelfile(model: string): Promise<string | undefined> {
    try {
      return (await this.client().show({ model })).modelfile;
    } catch (error) {
      if ((error as { status_code?: number }).status_code === 404) return undefined;
      throw this.failure(`look up ${model}`, error, "Check the model's name.");
    }
  }

  /** A pull that drops is tried again, and Ollama carries on from where it was. */
  async pull(model: string): Promise<void> {
    const { report, signal } = this.context;
    const task = `Pulling ${model}`;
    const silence = new AbortController();
    const timer = setTimeout(() => silence.abort(new Error("its registry did not answer")), MANIFEST_TIMEOUT_MS);
    let hasBegun = false;
    const attempt = async (): Promise<void> => {
      for await (const { total, completed } of await this.client(silence.signal).pull({ model, stream: true })) {
        if (!total) continue;
        hasBegun = true;
        clearTimeout(timer);
        report({ task, done: completed ?? 0, total });
      }
    };
    report({ task });
    try {
      await pRetry(attempt, { ...RETRY, signal, shouldRetry: () => hasBegun });
    } catch (error) {
      throw this.failure(`pull ${model}`, error, "Check the model's name and the network.");
    } finally {
      clearTimeout(timer);
    }
  }

  /** Loads a chat model, which fails if it does not fit in memory. */
  async load(model: string): Promise<void> {
    this.context.report({ task: `Loading ${model}` });
    try {
      await this.client().generate({ model, prompt: "" });
    } catch (error) {
      throw this.failure(`load ${model}`, error, "Name a smaller model with FACTLINE_MODEL.");
    }
  }

  async assertCanBuild(model: string): Promise<void> {
    const version = (await ollamaVersion(this.context, this.url)) ?? "";
    if (version.localeCompare(CANNOT_BUILD_FROM, "en", { numeric: true }) < 0) return;
    throw this.failure(
      `build ${model}`,
      `it is version ${version}, and from ${CANNOT_BUILD_FROM} Ollama takes neither safetensors nor adapters`,
      "Name a model that it can pull, or an embedded one (factline-encoder, factline-e5), or use Ollama 0.24.",
    );
  }

  /** Returns the file's digest. A file that Ollama already holds is not sent again. */
  async upload(path: string): Promise<string> {
    const digest = await digestOf(path);
    const url = endpoint(this.url, `blobs/${digest}`);
    const options = { dispatcher, signal: this.context.signal };
    if ((await fetch(url, { ...options, method: "HEAD" })).ok) return digest;

    const { size } = await stat(path);
    const chunks = reporting(this.context, `Sending ${basename(path)} to Ollama`, size, createReadStream(path));
    const { statusCode, body } = await request(url, { ...options, method: "POST", body: Readable.from(chunks) });
    const reply = await body.text();
    if (statusCode >= 300) throw this.failure(`store ${path}`, reply, "Check the space on its disk.");
    return digest;
  }

  async create(model: string, definition: ModelDefinition): Promise<void> {
    const task = `Building ${model}`;
    this.context.report({ task });
    try {
      for await (const { total, completed } of await this.client().create({ ...definition, model, stream: true })) {
        if (total) this.context.report({ task, done: completed ?? 0, total });
      }
    } catch (error) {
      throw this.failure(`build ${model}`, error, "Check the space on its disk. Ollama 0.24 is known to work.");
    }
  }

  /** The client takes no signal, so its `fetch` carries one. */
  private client(...signals: AbortSignal[]): Ollama {
    const signal = AbortSignal.any([this.context.signal, ...signals]);
    const patientFetch = (url: string, init: RequestInit) => fetch(url, { ...init, dispatcher, signal });
    return new Ollama({ host: this.url, fetch: patientFetch as unknown as typeof globalThis.fetch });
  }

  private failure(action: string, cause: unknown, advice: string): FactlineError {
    const message = `Ollama at ${this.url} could not ${action}: ${messageOf(cause)}. ${advice}`;
    return new FactlineError("model_unavailable", message, { cause });
  }
}

export async function digestOf(path: string): Promise<string> {
  return `sha256:${await sha256Of(path)}`;
}

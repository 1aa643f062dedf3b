import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

interface Definition {
  model: string;
  from?: string;
  files?: Record<string, string>;
  adapters?: Record<string, string>;
}

export interface OllamaStandIn {
  url: string;
  registry: "reachable" | "refusing" | "silent";
  version: string;
  /** How many pulls are still to drop near their end. */
  drops: number;
  hasMemory: boolean;
  /** A pull begins once this settles. */
  delay?: Promise<unknown>;
  models: Map<string, Definition>;
  blobs: Map<string, Buffer>;
  pulled: string[];
  created: string[];
}

/** The part of Ollama's API that manages models. */
export async function ollamaStandIn(registry: OllamaStandIn["registry"] = "reachable"): Promise<OllamaStandIn> {
  const ollama: OllamaStandIn = {
    url: "",
    registry,
    version: "0.24.0",
    drops: 0,
    hasMemory: true,
    models: new Map(),
    blobs: new Map(),
    pulled: [],
    created: [],
  };
  ollama.url = await serve(async (request, response) => {
    const [, , route, digest = ""] = (request.url ?? "").split("/");
    const body = await buffer(request);
    if (route === "version") return reply(response, 200, { version: ollama.version });
    if (route === "generate") return reply(response, ollama.hasMemory ? 200 : 500, { error: "not enough memory" });
    if (route === "blobs") {
      if (request.method === "POST")
        ollama.blobs.set(`sha256:${createHash("sha256").update(body).digest("hex")}`, body);
      return reply(response, ollama.blobs.has(digest) ? 200 : 404);
    }
    if (route === "pull") return pull(ollama, JSON.parse(body.toString()).name, response);
    const definition: Definition = JSON.parse(body.toString());
    if (route === "create") {
      ollama.created.push(definition.model);
      ollama.models.set(definition.model, definition);
      return reply(response, 200, { status: "success" });
    }
    const known = ollama.models.get(definition.model);
    if (!known) return reply(response, 404, { error: "not found" });
    const adapters = Object.values(known.adapters ?? {}).map((blob) => `ADAPTER /blobs/${blob.replace(":", "-")}`);
    return reply(response, 200, { modelfile: adapters.join("\n") });
  });
  return ollama;
}

async function pull(ollama: OllamaStandIn, model: string, response: ServerResponse): Promise<void> {
  ollama.pulled.push(model);
  response.write('{"status":"pulling manifest"}\n');
  if (ollama.registry === "refusing") response.end('{"error":"pull model manifest: connection refused"}\n');
  if (ollama.registry !== "reachable") return;
  await ollama.delay;
  if (ollama.drops-- > 0) return void response.end('{"total":100,"completed":95}\n{"error":"connection reset"}\n');
  ollama.models.set(model, { model });
  response.end('{"status":"pulling","total":100,"completed":40}\n{"status":"success"}\n');
}

function reply(response: ServerResponse, status: number, body: object = {}): void {
  response.writeHead(status, { "content-type": "application/json" }).end(`${JSON.stringify(body)}\n`);
}

export interface HubStandIn {
  url: string;
  requested: string[];
  cutsOffWeights: boolean;
}

export const WEIGHTS_BYTES = 5_000_000;

export async function hubStandIn(): Promise<HubStandIn> {
  const hub: HubStandIn = { url: "", requested: [], cutsOffWeights: false };
  hub.url = await serve(({ url = "" }, response) => {
    hub.requested.push(url);
    if (url.endsWith("modules.json")) return reply(response, 200, [{ path: "" }, { path: "1_Pooling" }]);
    if (url.endsWith("1_Pooling/config.json")) return reply(response, 200, { pooling_mode_mean_tokens: true });
    if (url.endsWith(".json")) return reply(response, 200, { from: url });
    response.writeHead(200, { "content-length": WEIGHTS_BYTES });
    if (hub.cutsOffWeights) response.write("partial", () => response.destroy());
    else response.end(Buffer.alloc(WEIGHTS_BYTES, url));
  });
  return hub;
}

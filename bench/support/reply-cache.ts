import { once } from "node:events";
import { mkdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { Ollama } from "ollama";
import writeFileAtomic from "write-file-atomic";
import { hashOf } from "../../src/hash.js";

interface Reply {
  status: number;
  body: string;
  seconds: number;
}

export interface ReplyCache {
  /** Stands in for Ollama's address. */
  url: string;
  /** The time that the chat and reading calls so far took when they were first made. */
  modelSeconds(): number;
  close(): void;
}

/** A loopback proxy that keeps Ollama's replies on disk, so that a benchmark that is run again resumes. */
export async function replyCache(ollamaUrl: string, folder: string): Promise<ReplyCache> {
  await mkdir(folder, { recursive: true });
  const { models } = await new Ollama({ host: ollamaUrl }).list();
  const digestOf = (model: string): string =>
    models.find(({ name }) => name === model || name === `${model}:latest`)?.digest ?? model;
  let modelSeconds = 0;

  async function replyTo(route: string, request: string): Promise<Reply> {
    const { model, ...call } = JSON.parse(request, (key, value) => (key === "num_thread" ? undefined : value));
    const path = join(folder, `${hashOf(route, digestOf(model), call)}.json`);
    const kept = await readFile(path, "utf8").catch(() => undefined);
    if (kept) return JSON.parse(kept);
    const start = performance.now();
    const response = await fetch(new URL(route, ollamaUrl), { method: "POST", body: request });
    const reply = { status: response.status, body: await response.text(), seconds: (performance.now() - start) / 1000 };
    if (response.ok) await writeFileAtomic(path, JSON.stringify(reply), { fsync: false });
    return reply;
  }

  const server = createServer(async (request, response) => {
    const { status, body, seconds } = await replyTo(request.url ?? "", await text(request)).catch((error: Error) => ({
      status: 502,
      body: JSON.stringify({ error: error.message }),
      seconds: 0,
    }));
    if (request.url !== "/api/embed") modelSeconds += seconds;
    response.writeHead(status, { "content-type": "application/json" }).end(body);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    modelSeconds: () => modelSeconds,
    close: () => server.close().closeAllConnections(),
  };
}

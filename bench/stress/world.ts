import type { FactlineOptions } from "../../src/index.js";
import { Client } from "./client.js";
import { Ledger } from "./ledger.js";
import { DoomedNeo4j } from "./neo4j.js";
import { FakeOllama } from "./ollama.js";
import { BoltProxy } from "./proxy.js";

/** Everything that a run starts, and so everything that a fault may touch. */
export class World {
  readonly ledger = new Ledger();
  readonly neo4j: DoomedNeo4j;
  readonly ollama = new FakeOllama();
  /** Only writers use this one, so that the commit that it cuts is a write's. */
  readonly writersProxy = new BoltProxy(() => this.neo4j.port);
  readonly othersProxy = new BoltProxy(() => this.neo4j.port);
  readonly #clients: Client[] = [];
  #addresses = { writers: "", others: "", ollama: "" };

  constructor(name: string) {
    this.neo4j = new DoomedNeo4j(name);
  }

  async start(signal: AbortSignal, hasSmallDisk: boolean): Promise<void> {
    await this.neo4j.discard();
    if (hasSmallDisk) await this.neo4j.disk.mount();
    await this.neo4j.start(signal);
    this.#addresses = {
      writers: await this.writersProxy.listen(),
      others: await this.othersProxy.listen(),
      ollama: await this.ollama.listen(),
    };
  }

  /** They have yet to be started. */
  newClients(role: "writer" | "worker" | "reader" | "migrator", count: number): Client[] {
    return Array.from({ length: count }, () => {
      const name = `${role}-${this.#clients.length}`;
      const options: FactlineOptions = {
        neo4j: { ...this.neo4j.settings, uri: this.#addresses[role === "writer" ? "writers" : "others"] },
        ollamaUrl: `${this.#addresses.ollama}/${name}`,
        model: "scripted",
        embeddings: "words",
      };
      const client = new Client(name, options, this.ledger);
      this.#clients.push(client);
      return client;
    });
  }

  async stop(): Promise<void> {
    await Promise.all(this.#clients.map((client) => client.kill()));
    for (const server of [this.writersProxy, this.othersProxy, this.ollama]) server.close();
    await this.neo4j.discard();
  }
}

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "../../src/graph/index.js";
import { compose } from "../../src/local/compose.js";
import { contextOf } from "../../src/local/context.js";
import { isRunning } from "../../src/local/daemon.js";
import { down, up } from "../../src/local/index.js";
import { readRecord } from "../../src/local/server.js";
import type { Environment, Neo4jSettings } from "../../src/settings.js";
import { discard } from "../../test/support/servers.js";
import { SmallDisk } from "./disk.js";

/** A Neo4j that is there to be killed, in a home that holds nothing else. */
export class DoomedNeo4j {
  settings!: Neo4jSettings;
  readonly disk: SmallDisk;
  readonly #env: Environment;

  constructor(name: string) {
    const { home, cache } = contextOf();
    const own = join(home, "bench", name);
    this.#env = { ...process.env, NEO4J_URI: undefined, FACTLINE_HOME: own, FACTLINE_CACHE: cache };
    this.disk = new SmallDisk(join(own, "neo4j", "data", "transactions"));
  }

  get port(): number {
    return Number(new URL(this.settings.uri).port);
  }

  async start(signal?: AbortSignal): Promise<void> {
    this.settings = (await up({ need: ["neo4j"], env: this.#env, isolated: true, signal })).neo4j as Neo4jSettings;
  }

  async kill(): Promise<void> {
    const context = contextOf({ env: this.#env });
    const record = await readRecord(context, "neo4j");
    if (record?.runtime === "docker") return void (await compose(context, ["kill", "neo4j"]));
    if (!record?.daemon || !(await isRunning(record.daemon))) throw new Error("Neo4j had already stopped.");
    process.kill(record.daemon.pid, "SIGKILL");
    while (await isRunning(record.daemon)) await sleep(20);
  }

  async query<Row>(cypher: string): Promise<Row[]> {
    const connection = new Connection(this.settings);
    return connection.query<Row>(cypher).finally(() => connection.close());
  }

  /** Stops it and deletes its data. */
  async discard(): Promise<void> {
    await down({ env: this.#env });
    await this.disk.unmount();
    await discard(this.#env);
  }
}

import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "./client.js";
import type { Call } from "./client-process.js";
import type { Traffic } from "./traffic.js";
import { SCOPES, type Workload } from "./workload.js";
import type { World } from "./world.js";

const HOUR_MS = 3_600_000;
const CALL_MS = 60_000;
const SCHEMA = `SHOW INDEXES YIELD name, type, state, labelsOrTypes WHERE type <> 'VECTOR'
  RETURN name, state, labelsOrTypes ORDER BY name`;

type Fault = (stage: { world: World; traffic: Traffic; workload: Workload }) => Promise<unknown>;

/** Each resolves once it has struck a call that was under way, and whatever it killed is back. They take turns. */
export const FAULTS: Record<string, Fault> = {
  async "kill -9 of a worker that holds a note"({ world, traffic, workload }) {
    const worker = workload.pick(traffic.workers);
    await world.ollama.misbehave("hang", 1, worker.name);
    await worker.killAndRestart();
  },

  async "kill -9 of a writer"({ traffic, workload }) {
    const writer = workload.pick(traffic.writers);
    while (!writer.isBusy) await sleep(5);
    await writer.killAndRestart();
  },

  "connection cut before a commit lands": ({ world }) => world.writersProxy.cutNextCommit("before it lands"),
  "connection cut after a commit lands": ({ world }) => world.writersProxy.cutNextCommit("after it lands"),

  "clock steps back an hour": async ({ world }) => {
    world.ledger.clockLagMs += HOUR_MS;
  },

  "Ollama fails": ({ world }) => world.ollama.misbehave("fail", 2),
  "Ollama answers nonsense": ({ world }) => world.ollama.misbehave("nonsense", 4),
  "Ollama hangs": ({ world }) => world.ollama.misbehave("hang", 1),

  "Ollama is down for many notes": ({ world }) => world.ollama.misbehave("fail", 16),

  async "a person is erased while a note on her is read"({ world, traffic, workload }) {
    const [scope, name] = [workload.pick(SCOPES), `Stranger${world.ledger.total("faults")}`];
    const call = async (made: Call): Promise<unknown> => {
      for (;;) if (await workload.pick(traffic.writers).call(made, CALL_MS)) return;
    };
    const note = { origin: "stranger", conversation: name, noteId: name };
    const claims = [{ subject: name, predicate: "located_in", object: "Vell" } as const];
    await call({ verb: "remember", scope, note: { ...note, text: `${name} lives in Vell.`, claims } });
    await call({ verb: "remember", scope, note: { ...note, noteId: `${name} 2`, text: `${name} left.`, wait: false } });
    await call({ verb: "erase", scope, entity: name });
    const left = await world.neo4j.query(`MATCH (n) WHERE any(text IN [n.name, n.text, n.subject, n.noteId]
      WHERE text CONTAINS '${name}') RETURN labels(n)`);
    if (left.length > 0) world.ledger.violation("unerased", `${name}: ${JSON.stringify(left)}`);
  },

  async "Neo4j falls silent while Ollama hangs"({ world, traffic }) {
    const proxies = [world.writersProxy, world.othersProxy];
    await world.ollama.misbehave("hang", 1);
    for (const proxy of proxies) proxy.setSilent(true);
    await Promise.all([...traffic.writers, ...traffic.workers].map((client) => client.settled()));
    for (const proxy of proxies) proxy.setSilent(false);
  },

  async "two processes migrate at once"({ world }) {
    const { neo4j, ledger } = world;
    const before = await neo4j.query<{ name: string; labelsOrTypes: string[] | null }>(SCHEMA);
    // The workload has no such facts, so their indexes can go while it runs.
    for (const { name, labelsOrTypes } of before)
      if (["STUDIES_AT", "TRAVELS_TO"].includes(String(labelsOrTypes))) await neo4j.query(`DROP INDEX ${name}`);
    await neo4j.query("MATCH (f:Factline) SET f.schemaVersion = 0");

    const migrators = world.newClients("migrator", 2);
    await Client.startTogether(migrators);
    await Promise.all(migrators.map((client) => client.kill()));
    const after = JSON.stringify(await neo4j.query(SCHEMA));
    if (after !== JSON.stringify(before)) ledger.violation("schema", after);
  },

  async "kill -9 of Neo4j"({ world }) {
    await world.neo4j.kill();
    await world.neo4j.start();
  },
};

export const DISK_FAULTS: Record<string, Fault> = {
  async "the disk fills, and is freed"({ world: { neo4j } }) {
    await neo4j.disk.fill();
    const isRefused = (): Promise<boolean> =>
      neo4j.query("RETURN 1").then(
        () => false,
        ({ message }) => /disk is full/.test(message),
      );
    while (!(await isRefused())) await sleep(200);
    await neo4j.disk.free();
    await neo4j.start();
  },
};

import { randomUUID } from "node:crypto";
import neo4j from "neo4j-driver";
import { onTestFinished } from "vitest";
import { Factline, type FactlineOptions, type ScopeOptions } from "../../src/index.js";
import { ownServer } from "./own-server.js";
import { scripted, WordEmbeddings } from "./scripted.js";

/** A factline on the test server, with a model that reads nothing. It is closed when the test ends. */
export async function open(options: FactlineOptions = {}) {
  const factline = await Factline.open({
    neo4j: ownServer().neo4j,
    model: scripted(),
    embeddings: new WordEmbeddings(),
    reranker: "none",
    ...options,
  });
  onTestFinished(() => factline.close());
  return factline;
}

export const newScope = () => `test-${randomUUID()}`;

/** A scope that no other test has. */
export async function openMemory(options: FactlineOptions = {}, scopeOptions?: ScopeOptions) {
  return (await open(options)).scope(newScope(), scopeOptions);
}

/** A clock that moves only when it is set. */
export function manualClock(start: string) {
  let now = new Date(start);
  return Object.assign(() => now, {
    set(time: string | number | Date) {
      now = new Date(time);
    },
  });
}

/** Runs Cypher as a user would in the Browser. */
export async function runCypher(query: string, parameters = {}) {
  return (await resultOf(query, parameters)).records.map((record) => record.toObject());
}

/** What a query costs, in a measure that the machine's load does not change. */
export async function profileCypher(query: string, parameters = {}) {
  const { records, summary } = await resultOf(`PROFILE ${query}`, parameters);
  const hitsOf = ({ dbHits, children }) => children.reduce((sum, child) => sum + hitsOf(child), dbHits);
  return { rows: records.map((record) => record.toObject()), dbHits: hitsOf(summary.profile) };
}

async function resultOf(query: string, parameters: object) {
  const { uri, username, password, database } = ownServer().neo4j;
  const driver = neo4j.driver(uri, neo4j.auth.basic(username, password), { disableLosslessIntegers: true });
  const session = driver.session({ database });
  try {
    return await session.run(query, parameters);
  } finally {
    await session.close();
    await driver.close();
  }
}

/** For tests of what all scopes share: the queue, the embedder, the schema. Call it before, and after a change. */
export async function emptyDatabase() {
  await runCypher("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS");
  for (const { name } of await runCypher("SHOW VECTOR INDEXES YIELD name")) await runCypher(`DROP INDEX ${name}`);
}

export const objectsOf = ({ facts }) => facts.map((fact) => fact.object);

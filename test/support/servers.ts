import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { compose } from "../../src/local/compose.js";
import { contextOf } from "../../src/local/context.js";
import { down, type Progress, up } from "../../src/local/index.js";
import { readRecord } from "../../src/local/server.js";
import type { Environment, Neo4jSettings, Settings } from "../../src/settings.js";

declare module "vitest" {
  interface ProvidedContext {
    /** One for each worker. */
    servers: { neo4j: Neo4jSettings; home: string }[];
    /** Only in the `model` project. */
    models: Omit<Settings, "neo4j">;
  }
}

/** Named, so that an Ollama on the machine is not used. */
export const EMBEDDED_MODELS = {
  FACTLINE_MODEL: "factline-encoder",
  FACTLINE_ANSWER_MODEL: "none",
  FACTLINE_EMBEDDINGS: "factline-e5",
  FACTLINE_RERANKER: "factline-reranker",
};

const { home, cache } = contextOf();
const instances = join(home, "test");

/** Gives each worker servers of its own, in a home of their own. Only the download cache is shared with the user. */
export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  await discardAbandoned();
  const kept = process.env.FACTLINE_TEST_INSTANCE;
  const homes = Array.from({ length: project.config.maxWorkers }, (_, worker) =>
    environmentOf(`${kept || `run-${process.pid}`}-${project.name}-${worker + 1}`),
  );
  const teardown = async (): Promise<void> => void (kept || (await Promise.all(homes.map(discard))));
  const start = async (env: Environment) => {
    const need = project.name === "model" ? undefined : (["neo4j"] as const);
    const { neo4j, browserUrl: _, ...models } = await up({ need, env, isolated: true, onProgress: announce });
    if (project.name === "model") project.provide("models", models);
    return { neo4j: neo4j as Neo4jSettings, home: env.FACTLINE_HOME as string };
  };
  const starting = homes.map(start);
  await Promise.allSettled(starting);
  try {
    project.provide("servers", await Promise.all(starting));
    return teardown;
  } catch (error) {
    await teardown();
    throw error;
  }
}

export function environmentOf(instance: string): Environment {
  return {
    ...process.env,
    NEO4J_URI: undefined,
    OLLAMA_BASE_URL: undefined,
    OLLAMA_MODELS: join(cache, "test-models"),
    FACTLINE_HOME: join(instances, instance),
    FACTLINE_CACHE: cache,
    ...EMBEDDED_MODELS,
  };
}

export function announce({ task, done }: Progress): void {
  if (done === undefined || (done === 0 && task.startsWith("Downloading"))) console.error(task);
}

/** Stops a home's servers and deletes all that they stored. */
export async function discard(env: Environment): Promise<void> {
  const context = contextOf({ env });
  await down({ env });
  const records = [await readRecord(context, "neo4j"), await readRecord(context, "ollama")];
  if (records.some((record) => record?.runtime === "docker")) await compose(context, ["down", "--volumes"]);
  await rm(context.home, { recursive: true, force: true });
}

/** A run that is killed never reaches its teardown, and its servers are detached. */
async function discardAbandoned(): Promise<void> {
  for (const instance of existsSync(instances) ? readdirSync(instances) : []) {
    const owner = instance.match(/^run-(\d+)-/)?.[1];
    if (owner && !exists(Number(owner))) await discard(environmentOf(instance));
  }
}

function exists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

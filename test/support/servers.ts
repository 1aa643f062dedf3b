import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { contextOf } from "../../src/local/context.js";
import { connectionOf, neo4jServer } from "../../src/local/neo4j.js";
import { ensureServer, stopServer } from "../../src/local/server.js";
import type { Neo4jSettings, Settings } from "../../src/settings.js";

declare module "vitest" {
  interface ProvidedContext {
    neo4j: Neo4jSettings;
    models: Omit<Settings, "neo4j">;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const { home, cache } = contextOf();
  const kept = process.env.FACTLINE_TEST_INSTANCE;
  const env = { FACTLINE_HOME: join(home, "test", kept || `run-${process.pid}`), FACTLINE_CACHE: cache };
  const context = contextOf({ env, isolated: true, onProgress: ({ task }) => console.error(task) });
  project.provide("neo4j", connectionOf(await ensureServer(context, neo4jServer)));
  return async () => {
    if (kept) return;
    await stopServer(context, "neo4j");
    await rm(context.home, { recursive: true, force: true });
  };
}

import { once } from "node:events";
import { connect } from "node:net";
import { messageOf } from "../errors.js";
import { embeddedModel } from "../models/embedded/catalogue.js";
import { findRuntime } from "../models/embedded/runtime.js";
import { findWeights } from "../models/embedded/weights.js";
import { isOllamaModel, type Neo4jSettings, readSettings, usesOllama } from "../settings.js";
import { type Context, type LocalOptions, withContext } from "./context.js";
import { fullDiskOf } from "./full-disk.js";
import { isReady } from "./models/ensure-model.js";
import { ModelStore } from "./models/model-store.js";
import { ROLES } from "./models/roles.js";
import { ollamaVersion } from "./ollama.js";

export interface Check {
  name: string;
  ok: boolean;
  /** What was found and, if it is not ok, what to do. */
  detail: string;
}

const RUN_UP = "Run `factline up`.";

/** Looks at the servers and models that the settings name. It starts and changes nothing. */
export function checkServers(options: LocalOptions = {}): Promise<Check[]> {
  return withContext(options, async (context) => {
    const settings = readSettings(context.env);
    const [neo4j, ollama] = await Promise.all([
      checkNeo4j(context, settings.neo4j),
      usesOllama(settings) ? checkOllama(context, settings.ollamaUrl) : undefined,
    ]);
    const store = new ModelStore(context, settings.ollamaUrl);
    const models = ROLES.map(({ need, setting }): [string, string] => [need, settings[setting]]);
    if (!isOllamaModel(settings.embeddings)) models.push(["reranker", settings.reranker]);
    const checked = models
      .filter(([, model]) => ollama?.ok || !isOllamaModel(model))
      .map(([name, model]) => checkModel(context, store, name, model));
    const checks = [neo4j, ...(ollama ? [ollama] : []), ...(await Promise.all(checked))];
    context.signal.throwIfAborted();
    return checks;
  });
}

async function checkNeo4j(context: Context, settings: Neo4jSettings | undefined): Promise<Check> {
  const name = "neo4j";
  if (!settings) return { name, ok: false, detail: `No server is set up, and NEO4J_URI is not set. ${RUN_UP}` };
  const full = context.env.NEO4J_URI ? undefined : await fullDiskOf(context);
  if (full) return { name, ok: false, detail: full };
  try {
    await knock(context, new URL(settings.uri));
    return { name, ok: true, detail: `Listening at ${settings.uri}` };
  } catch (error) {
    const advice = context.env.NEO4J_URI ? "Start it, or correct NEO4J_URI." : RUN_UP;
    return { name, ok: false, detail: `Nothing answers at ${settings.uri} (${messageOf(error)}). ${advice}` };
  }
}

async function knock(context: Context, { hostname, port }: URL): Promise<void> {
  const socket = connect({ host: hostname.replace(/^\[|\]$/g, ""), port: Number(port || 7687) });
  const signal = AbortSignal.any([context.signal, AbortSignal.timeout(5_000)]);
  await once(socket, "connect", { signal }).finally(() => socket.destroy());
}

async function checkOllama(context: Context, url: string): Promise<Check> {
  const name = "ollama";
  const version = await ollamaVersion(context, url);
  if (version) return { name, ok: true, detail: `Version ${version} at ${url}` };
  const advice = context.env.OLLAMA_BASE_URL ? "Start it, or correct OLLAMA_BASE_URL." : RUN_UP;
  return { name, ok: false, detail: `No Ollama answers at ${url}. ${advice}` };
}

async function checkModel(context: Context, store: ModelStore, name: string, model: string): Promise<Check> {
  try {
    const embedded = embeddedModel(model);
    if (embedded) {
      await findWeights(context.env, embedded);
      findRuntime(context.env);
    }
    const ok = !isOllamaModel(model) || (await isReady(store, model));
    return { name, ok, detail: ok ? model : `${model} is missing from Ollama, or out of date. ${RUN_UP}` };
  } catch (error) {
    return { name, ok: false, detail: messageOf(error) };
  }
}

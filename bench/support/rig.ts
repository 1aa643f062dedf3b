import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../../src/hash.js";
import type { FactlineOptions } from "../../src/index.js";
import { contextOf } from "../../src/local/context.js";
import { down, type Need, type Progress, up } from "../../src/local/index.js";
import { ROLES } from "../../src/local/models/roles.js";
import { isOllamaModel, type Neo4jSettings, type Settings } from "../../src/settings.js";
import { cacheEncoders } from "./encoder-cache.js";
import { type ReplyCache, replyCache } from "./reply-cache.js";

export interface Rig {
  /** For `Factline.open`. */
  options: FactlineOptions & Settings & { neo4j: Neo4jSettings };
  /** Where results are written. */
  folder: string;
  modelSeconds: ReplyCache["modelSeconds"];
}

/**
 * Runs a benchmark on a Neo4j of its own, and on the user's models behind a cache of their replies. That Neo4j is
 * stopped afterwards, unless FACTLINE_BENCH_KEEP is set.
 */
export async function withRig<Result>(
  name: string,
  models: readonly Exclude<Need, "neo4j">[],
  work: (rig: Rig) => Promise<Result>,
): Promise<Result> {
  const { home, cache } = contextOf();
  const folder = join(home, "bench", name);
  const env = { ...process.env, NEO4J_URI: undefined, FACTLINE_HOME: folder, FACTLINE_CACHE: cache };
  const onProgress = ({ task, done }: Progress): void => void (done === undefined && console.error(task));

  const { browserUrl: _, ...settings } = await up({ need: models, keepModels: true, onProgress });
  if (models.length > 0) cacheEncoders(join(cache, "encodings"));
  const isCached = ROLES.some(({ need, setting }) => models.includes(need) && isOllamaModel(settings[setting]));
  const replies = isCached ? await replyCache(settings.ollamaUrl, join(cache, "replies")) : undefined;
  try {
    const neo4j = (await up({ need: ["neo4j"], env, isolated: true, onProgress })).neo4j as Neo4jSettings;
    const options = { ...settings, neo4j, ollamaUrl: replies?.url ?? settings.ollamaUrl };
    return await work({ options, folder, modelSeconds: () => replies?.modelSeconds() ?? 0 });
  } finally {
    replies?.close();
    if (!process.env.FACTLINE_BENCH_KEEP) await down({ env });
  }
}

export type Half = "dev" | "held-out";

/** Work is tuned on the `dev` half alone, and reported on the other. */
export function halfOf(id: string | number): Half {
  return Number.parseInt(hashOf(String(id)).slice(0, 2), 16) % 2 === 0 ? "dev" : "held-out";
}

export function readJsonLines<Row>(path: string): Row[] {
  return readFileSync(path, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export function share(count: number, total: number): string {
  return `${count}/${total} (${total > 0 ? ((100 * count) / total).toFixed(1) : "–"}%)`;
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import { FactlineError } from "../../errors.js";
import { withLock } from "../../lock.js";
import { packageRoot } from "../../package-root.js";
import { TUNED_READER } from "../../settings.js";
import type { Context } from "../context.js";
import { digestOf, type ModelStore } from "./model-store.js";
import { READER_BASE, RECIPES, type Recipe } from "./recipes.js";

const SHIPPED_ADAPTER = join(packageRoot, "reader", "adapter.gguf");

/** Builds factline's own models and pulls any other. Its own names are never pulled: anyone could publish them. */
export async function ensureModel(context: Context, store: ModelStore, model: string): Promise<void> {
  const name = untagged(model);
  if (name === TUNED_READER) return ensureReader(context, store, name, SHIPPED_ADAPTER);
  await withModelLock(context, name, async () => {
    if (await store.has(name)) return;
    const recipe = RECIPES.get(name);
    await (recipe ? build(context, store, name, recipe) : store.pull(name));
  });
}

/** Only the adapter is sent again when it changes: the base stays in Ollama as a model of its own. */
export function ensureReader(context: Context, store: ModelStore, name: string, adapter: string): Promise<void> {
  return withModelLock(context, name, async () => {
    if (await hasAdapter(store, name, adapter)) return;
    await store.assertCanBuild(name);
    await ensureModel(context, store, READER_BASE);
    await store.create(name, { from: READER_BASE, adapters: { "adapter.gguf": await store.upload(adapter) } });
  });
}

/** Whether `ensureModel` would have nothing to do. */
export function isReady(store: ModelStore, model: string): Promise<boolean> {
  return untagged(model) === TUNED_READER ? hasAdapter(store, model, SHIPPED_ADAPTER) : store.has(model);
}

/** A Modelfile names its adapter by the path of a blob, which ends in the digest. */
async function hasAdapter(store: ModelStore, model: string, adapter: string): Promise<boolean> {
  if (!existsSync(adapter)) {
    throw new FactlineError(
      "setup_failed",
      `${model} needs a GGUF adapter, but there is no file at ${adapter}. Restore it, or name another model.`,
    );
  }
  const blob = (await digestOf(adapter)).replace(":", "-");
  return (await store.modelfile(model))?.includes(blob) ?? false;
}

export async function build(context: Context, store: ModelStore, name: string, recipe: Recipe): Promise<void> {
  await store.assertCanBuild(name);
  const files: Record<string, string> = {};
  for (const [file, path] of Object.entries(await recipe.fetchFiles(context))) files[file] = await store.upload(path);
  await store.create(name, { ...recipe.definition, files });
}

function withModelLock(context: Context, name: string, work: () => Promise<void>): Promise<void> {
  return withLock(context, join(context.cache, "locks", encodeURIComponent(name)), work);
}

function untagged(model: string): string {
  return model.replace(/:latest$/, "");
}

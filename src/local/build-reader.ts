import { type LocalOptions, withContext } from "./context.js";
import { ensureReader } from "./models/ensure-model.js";
import { ModelStore } from "./models/model-store.js";
import { ensureOllama } from "./ollama.js";

export interface BuildReaderOptions extends LocalOptions {
  /** The name that the model gets in Ollama. */
  name: string;
  /** The path of a GGUF LoRA adapter for SmolLM2-360M-Instruct. */
  adapter: string;
}

/** Makes a tuned reader from an adapter other than the shipped one, such as a training checkpoint. */
export function buildReader({ name, adapter, ...options }: BuildReaderOptions): Promise<void> {
  return withContext(options, async (context) => {
    await ensureReader(context, new ModelStore(context, await ensureOllama(context)), name, adapter);
  });
}

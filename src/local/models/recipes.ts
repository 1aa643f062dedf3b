import { readFile } from "node:fs/promises";
import writeFileAtomic from "write-file-atomic";
import { download } from "../../models/hub.js";
import type { Context } from "../context.js";
import type { ModelDefinition } from "./model-store.js";

export const READER_BASE = "factline-reader-base";
export const SMALL_ANSWER_MODEL = "factline-smollm2";
export const SMALL_EMBEDDINGS = "factline-minilm";

/** How to make an Ollama model from a publisher's own weights. */
export interface Recipe {
  /** Maps the file names that Ollama expects to local paths. */
  fetchFiles(context: Context): Promise<Record<string, string>>;
  definition: ModelDefinition;
}

const MODEL_FILES = [
  "config.json",
  "tokenizer.json",
  "tokenizer_config.json",
  "special_tokens_map.json",
  "model.safetensors",
];

/** Spelled out because the template that Ollama guesses is not reliable. `.Messages` includes the system message. */
const CHAT_ML =
  "{{ range .Messages }}<|im_start|>{{ .Role }}\n{{ .Content }}<|im_end|>\n{{ end }}<|im_start|>assistant\n";

export const RECIPES: ReadonlyMap<string, Recipe> = new Map([
  [READER_BASE, chatModel("HuggingFaceTB/SmolLM2-360M-Instruct")],
  [SMALL_ANSWER_MODEL, chatModel("HuggingFaceTB/SmolLM2-1.7B-Instruct")],
  [SMALL_EMBEDDINGS, sentenceEncoder("sentence-transformers/all-MiniLM-L6-v2")],
]);

export function chatModel(repository: string): Recipe {
  return {
    fetchFiles: (context) => downloadModelFiles(context, repository),
    definition: { quantize: "q8_0", template: CHAT_ML, parameters: { stop: ["<|im_end|>"] } },
  };
}

/** Ollama's import takes no sub-folders, so the pooling module's settings move into the top folder's config.json. */
function sentenceEncoder(repository: string): Recipe {
  return {
    async fetchFiles(context) {
      const config = await download(context, { repository, name: "config.json" });
      const modules = await download(context, { repository, name: "modules.json" });
      const pooling = await parse<object>(await download(context, { repository, name: "1_Pooling/config.json" }));
      return {
        ...(await downloadModelFiles(context, repository)),
        "config.json": await amend<object>(config, (settings) => ({ ...settings, ...pooling })),
        "modules.json": await amend<{ path: string }[]>(modules, (list) =>
          list.map((module) => (module.path === "1_Pooling" ? { ...module, path: "." } : module)),
        ),
      };
    },
    definition: {},
  };
}

async function downloadModelFiles(context: Context, repository: string): Promise<Record<string, string>> {
  const paths: Record<string, string> = {};
  for (const file of MODEL_FILES) paths[file] = await download(context, { repository, name: file });
  return paths;
}

async function parse<T>(path: string): Promise<T> {
  return JSON.parse(await readFile(path, "utf8"));
}

/** Returns the path of a changed copy. */
async function amend<T>(path: string, change: (json: T) => T): Promise<string> {
  const copy = path.replace(/\.json$/, ".ollama.json");
  await writeFileAtomic(copy, JSON.stringify(change(await parse<T>(path))));
  return copy;
}

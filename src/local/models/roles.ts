import { FactlineError, messageOf } from "../../errors.js";
import { embeddedModel, RERANKER } from "../../models/embedded/catalogue.js";
import {
  DEFAULT_EMBEDDINGS,
  DEFAULT_MODEL,
  EMBEDDED_EMBEDDINGS,
  EMBEDDED_READER,
  isOllamaModel,
  NO_MODEL,
  readSettings,
} from "../../settings.js";
import type { Context } from "../context.js";
import { readLocalSettings, updateLocalSettings } from "../local-settings.js";
import { ensureOllama, hasOllama } from "../ollama.js";
import { ensureEmbedded } from "./embedded.js";
import { ensureModel } from "./ensure-model.js";
import { ModelStore } from "./model-store.js";

export interface Role {
  need: "reader" | "answers" | "embeddings";
  setting: "model" | "answerModel" | "embeddings";
  variable: string;
  /** Where the user has Ollama. */
  preferred: string;
  embedded: string;
}

export const ROLES: readonly Role[] = [
  { need: "reader", setting: "model", variable: "FACTLINE_MODEL", preferred: DEFAULT_MODEL, embedded: EMBEDDED_READER },
  {
    need: "answers",
    setting: "answerModel",
    variable: "FACTLINE_ANSWER_MODEL",
    preferred: DEFAULT_MODEL,
    embedded: NO_MODEL,
  },
  {
    need: "embeddings",
    setting: "embeddings",
    variable: "FACTLINE_EMBEDDINGS",
    preferred: DEFAULT_EMBEDDINGS,
    embedded: EMBEDDED_EMBEDDINGS,
  },
];

const STRONGER_READER =
  "Reading with the embedded model. For a stronger reader, install Ollama (https://ollama.com) and run `factline up`.";

/** Settles on a model for each role, and gets it. Ollama is started only if one of them needs it. */
export async function fillRoles(context: Context, roles: readonly Role[], keepModels: boolean): Promise<void> {
  const { env } = context;
  const remembered = await readLocalSettings(context);
  // An embedder is never swapped for another: the stored vectors depend on it.
  const mayImprove = ({ need, setting, embedded }: Role): boolean =>
    !keepModels && need !== "embeddings" && remembered[setting] === embedded;
  const open = roles.filter((role) => !env[role.variable] && (!remembered[role.setting] || mayImprove(role)));

  let opening: Promise<ModelStore> | undefined;
  const store = (): Promise<ModelStore> => (opening ??= openStore(context));

  // Every choice is saved before any weights are fetched, so that with no network the errors name the right models.
  await choose(context, open, open.length > 0 && (await hasOllama(context)) ? await store() : undefined);

  const settings = readSettings(env);
  for (const role of roles) {
    const name = settings[role.setting];
    if (isOllamaModel(name)) await ensureModel(context, await store(), name);
    else await ensureWithoutOllama(context, role, name);
  }

  const search = roles.find(({ need }) => need === "embeddings");
  const isDue = search && (!keepModels || open.includes(search) || settings.embeddings === search.embedded);
  if (isDue && settings.reranker === RERANKER.name) {
    await ensureEmbedded(context, RERANKER).catch((error) =>
      carryOn(context, error, "Search goes without a reranker."),
    );
  }
}

async function openStore(context: Context): Promise<ModelStore> {
  const ollamaUrl = await ensureOllama(context);
  if (!context.env.OLLAMA_BASE_URL) await updateLocalSettings(context, { ollamaUrl });
  return new ModelStore(context, ollamaUrl);
}

async function choose(context: Context, roles: readonly Role[], store: ModelStore | undefined): Promise<void> {
  const works = new Map<string, boolean>();
  for (const { need, setting, preferred, embedded } of roles) {
    if (store && !works.has(preferred)) {
      try {
        await ensureModel(context, store, preferred);
        if (need !== "embeddings") await store.load(preferred);
        works.set(preferred, true);
      } catch (error) {
        const again = need === "embeddings" ? "" : " `factline up` tries it again.";
        carryOn(context, error, `Using ${embedded} in its place (${need}).${again}`);
        works.set(preferred, false);
      }
    }
    if (!store && need === "reader") context.report({ task: STRONGER_READER });
    await updateLocalSettings(context, { [setting]: works.get(preferred) ? preferred : embedded });
  }
}

async function ensureWithoutOllama(context: Context, { variable, embedded }: Role, name: string): Promise<void> {
  if (name !== embedded) {
    throw new FactlineError(
      "invalid_input",
      `${variable} cannot be "${name}". Give "${embedded}", or an Ollama model.`,
    );
  }
  const model = embeddedModel(name);
  if (model) await ensureEmbedded(context, model);
}

function carryOn(context: Context, error: unknown, how: string): void {
  context.signal.throwIfAborted();
  context.report({ task: `${messageOf(error)} ${how}` });
}

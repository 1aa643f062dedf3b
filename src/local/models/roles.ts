import { messageOf } from "../../errors.js";
import { DEFAULT_EMBEDDINGS, DEFAULT_MODEL, TUNED_READER } from "../../settings.js";
import type { Context } from "../context.js";
import { readLocalSettings, updateLocalSettings } from "../local-settings.js";
import { ensureModel } from "./ensure-model.js";
import type { ModelStore } from "./model-store.js";
import { SMALL_ANSWER_MODEL, SMALL_EMBEDDINGS } from "./recipes.js";

export interface Role {
  need: "reader" | "answers" | "embeddings";
  setting: "model" | "answerModel" | "embeddings";
  variable: string;
  preferred: string;
  fallback: string;
}

export const ROLES: readonly Role[] = [
  { need: "reader", setting: "model", variable: "FACTLINE_MODEL", preferred: DEFAULT_MODEL, fallback: TUNED_READER },
  {
    need: "answers",
    setting: "answerModel",
    variable: "FACTLINE_ANSWER_MODEL",
    preferred: DEFAULT_MODEL,
    fallback: SMALL_ANSWER_MODEL,
  },
  {
    need: "embeddings",
    setting: "embeddings",
    variable: "FACTLINE_EMBEDDINGS",
    preferred: DEFAULT_EMBEDDINGS,
    fallback: SMALL_EMBEDDINGS,
  },
];

/** A model that was named, or settled on earlier, is never swapped for another: stored vectors depend on it. */
export async function fillRoles(context: Context, store: ModelStore, roles: Role[]): Promise<void> {
  const remembered = await readLocalSettings(context);
  const unavailable = new Set<string>();

  async function choose({ need, preferred, fallback }: Role): Promise<string> {
    if (!unavailable.has(preferred)) {
      try {
        await ensureModel(context, store, preferred);
        return preferred;
      } catch (error) {
        context.signal.throwIfAborted();
        context.report({ task: messageOf(error) });
        unavailable.add(preferred);
      }
    }
    context.report({ task: `Using ${fallback} in place of ${preferred} (${need})` });
    await ensureModel(context, store, fallback);
    return fallback;
  }

  for (const role of roles) {
    const settled = context.env[role.variable] || remembered[role.setting];
    if (settled) await ensureModel(context, store, settled);
    else await updateLocalSettings(context, { [role.setting]: await choose(role) });
  }
}

import type { z } from "zod";
import { unique } from "../collections.js";
import { LIMITS } from "../limits.js";
import { asRecalled, insideRecalled } from "../reader/recalled.js";
import { type Runtime, ScopeContext } from "../scope/context.js";
import { type CallOptions, list, name, parse } from "../scope/fields.js";
import { tokensOf } from "./context/tokens.js";
import { queryOf, recallSchema } from "./query.js";
import { recall } from "./recall.js";
import type { Recall, RecalledEpisode, RecalledFact } from "./result.js";

export const jointRecallSchema = recallSchema.omit({ audit: true, explain: true }).extend({
  scopes: list(name, { least: 1, most: LIMITS.scopesPerRecall, of: "scopes" }).describe("In the context's order."),
});
export type JointRecallOptions = Omit<z.input<typeof jointRecallSchema>, "question"> & CallOptions;

export interface JointRecall extends Pick<Recall, "context" | "withheld" | "warnings"> {
  facts: (RecalledFact & { scope: string })[];
  episodes: (RecalledEpisode & { scope: string })[];
}

/** Each scope gets an equal share of the budget that is left. Their facts stand side by side, and never supersede. */
export async function recallAcross(
  runtime: Runtime,
  question: string,
  options: JointRecallOptions,
): Promise<JointRecall> {
  const { scopes: ids, ...given } = parse(jointRecallSchema, { ...options, question });
  const scopes = unique(ids);
  const parts: (Recall & { scope: string; section: string })[] = [];
  let left = queryOf("", given).maxTokens;
  for (const [index, scope] of scopes.entries()) {
    const heading = `From the scope ${JSON.stringify(scope)}:\n`;
    const maxTokens = Math.max(1, Math.floor(left / (scopes.length - index)) - tokensOf(heading));
    const part = await recall(new ScopeContext(runtime, scope), { ...given, maxTokens }, options.signal);
    const section = part.context && heading + insideRecalled(part.context);
    left -= tokensOf(section);
    parts.push({ ...part, scope, section });
  }
  const text = parts.flatMap(({ section }) => section || []).join("\n");
  const warnings = unique(parts.flatMap((part) => part.warnings ?? []));
  return {
    context: text && asRecalled(text),
    facts: parts.flatMap(({ scope, facts }) => facts.map((fact) => ({ ...fact, scope }))),
    episodes: parts.flatMap(({ scope, episodes }) => episodes.map((episode) => ({ ...episode, scope }))),
    withheld: parts.reduce((sum, { withheld }) => sum + withheld, 0),
    ...(warnings.length > 0 && { warnings }),
  };
}

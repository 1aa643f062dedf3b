import { FactlineError } from "../errors.js";
import { readSettings, type Settings } from "../settings.js";
import { type Context, type LocalOptions, withContext } from "./context.js";
import { updateLocalSettings } from "./local-settings.js";
import { fillRoles, ROLES } from "./models/roles.js";
import { browserUrlOf, connectionOf, ensureNeo4j } from "./neo4j.js";

export const NEEDS = ["neo4j", "reader", "answers", "embeddings"] as const;

export type Need = (typeof NEEDS)[number];

export interface UpOptions extends LocalOptions {
  /** Defaults to everything. */
  need?: readonly Need[];
  /** Keep an embedded reader that an earlier `up` chose, and do not look for an Ollama with a stronger one. */
  keepModels?: boolean;
}

export interface LocalSettings extends Settings {
  /** Neo4j Browser. Undefined if `NEO4J_URI` is set, or Neo4j was not needed. */
  browserUrl: string | undefined;
}

/** Installs and starts whatever is needed and missing. The servers outlive this process, until `down`. */
export function up({ need = NEEDS, keepModels = false, ...options }: UpOptions = {}): Promise<LocalSettings> {
  return withContext(options, async (context) => {
    const unknown = need.find((name) => !NEEDS.includes(name));
    if (unknown !== undefined) {
      throw new FactlineError("invalid_input", `need has "${unknown}", but takes only ${NEEDS.join(", ")}.`);
    }
    const browserUrl = need.includes("neo4j") && !context.env.NEO4J_URI ? await upNeo4j(context) : undefined;
    const roles = ROLES.filter((role) => need.includes(role.need));
    if (roles.length > 0) await fillRoles(context, roles, keepModels);
    return { ...readSettings(context.env), browserUrl };
  });
}

async function upNeo4j(context: Context): Promise<string> {
  const config = await ensureNeo4j(context);
  await updateLocalSettings(context, { neo4j: connectionOf(config) });
  return browserUrlOf(config);
}

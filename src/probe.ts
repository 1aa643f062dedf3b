import { throwIfAborted } from "./abort.js";
import { messageOf } from "./errors.js";
import { databaseRecord, scopeIds } from "./graph/index.js";
import { isRestoring } from "./graph/transfer.js";
import { passageOf } from "./reader/passage.js";
import { type Runtime, ScopeContext } from "./scope/context.js";
import { rebuild } from "./transfer/rebuild.js";

export interface Probe {
  name: string;
  ok: boolean;
  /** What was found and, if it is not ok, what to do. */
  detail: string;
}

const SAMPLE = "Marit works at Eskil.";

/** Tries the database, the reader and the embedder on a sample, and checks the edges against the claims. It stores nothing. */
export async function probe(runtime: Runtime, scope?: string, signal?: AbortSignal): Promise<Probe[]> {
  const { connection, models, embeddings } = runtime;
  const attempt = async (name: string, check: () => Promise<string>): Promise<Probe> => {
    try {
      return { name, ok: true, detail: await check() };
    } catch (error) {
      throwIfAborted(signal);
      return { name, ok: false, detail: messageOf(error) };
    }
  };
  return [
    await attempt("schema", async () => `Version ${(await databaseRecord(connection, signal)).schemaVersion}`),
    await attempt("edges", () => checkEdges(runtime, scope, signal)),
    await attempt("reading", async () => {
      const reader = await models.reader();
      const { readings, rejections } = await reader.read(passageOf(SAMPLE), signal);
      const advice = "Choose another model with FACTLINE_MODEL.";
      if (rejections[0])
        throw new Error(`The model "${reader.name}" ignores the schema (${rejections[0].reason}). ${advice}`);
      if (!readings.some(({ verb }) => verb === "works_at"))
        throw new Error(`The model "${reader.name}" found no job in "${SAMPLE}" ${advice}`);
      return `${reader.name} keeps to the schema, and reads a sample rightly`;
    }),
    await attempt("embedding", async () => `${(await embeddings.vectorOf(SAMPLE, signal)).length} dimensions`),
  ];
}

async function checkEdges(runtime: Runtime, only?: string, signal?: AbortSignal): Promise<string> {
  const scopes = only ? [only] : await scopeIds(runtime.connection, signal);
  const faults: string[] = [];
  for (const scope of scopes) {
    const context = new ScopeContext(runtime, scope);
    if (await context.read(isRestoring, signal)) {
      faults.push(`A restore into "${scope}" has not finished. If it was cut short, drop the scope and restore again.`);
      continue;
    }
    const { missing, unfounded } = await rebuild(context, true, signal);
    if (missing + unfounded > 0)
      faults.push(
        `Edges in "${scope}" differ from its claims (${missing} missing, ${unfounded} unfounded). Run \`factline rebuild\` on it.`,
      );
  }
  if (faults.length > 0) throw new Error(faults.join(" "));
  return `As the claims give them, in ${scopes.length === 1 ? `the scope "${scopes[0]}"` : `all ${scopes.length} scopes`}`;
}

import { throwIfAborted } from "../abort.js";
import { messageOf } from "../errors.js";
import { databaseRecord } from "../graph/index.js";
import type { Runtime } from "./context.js";

export interface Probe {
  name: string;
  ok: boolean;
  /** What was found and, if it is not ok, what to do. */
  detail: string;
}

const SAMPLE = "Marit works at Eskil.";

/** Tries the database, the reader and the embedder on a sample. It stores nothing. */
export async function probe({ connection, models, embeddings }: Runtime, signal?: AbortSignal): Promise<Probe[]> {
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
    await attempt("reading", async () => {
      const reader = await models.reader();
      const { readings, rejections } = await reader.read(
        { text: SAMPLE, before: [], speaker: null, about: null, topics: [] },
        signal,
      );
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

import { FactlineError } from "../errors.js";
import type { Connection } from "./connection.js";
import { cypher } from "./cypher.js";
import { changeSchema } from "./migrate.js";
import { filtersVectors } from "./release.js";

export interface VectorSpace {
  readonly embedder: string;
  readonly dimensions: number;
}

export interface Unembedded {
  readonly id: string;
  readonly text: string;
}

const CLEAR_BATCH = 5000;

/** Records the first embedder that the database meets, and refuses any other: their vectors cannot be compared. */
export async function enterSpace(connection: Connection, space: VectorSpace, signal?: AbortSignal): Promise<void> {
  const [stored] = await connection.query<VectorSpace>(cypher("register-embedder"), { ...space }, signal);
  if (stored) assertSameSpace(stored, space);
}

export function assertSameSpace(stored: VectorSpace, offered: VectorSpace): void {
  if (stored.embedder === offered.embedder && stored.dimensions === offered.dimensions) return;
  const describe = ({ embedder, dimensions }: VectorSpace): string => `"${embedder}" (${dimensions} dimensions)`;
  throw new FactlineError(
    "embedder_mismatch",
    `The database's vectors come from ${describe(stored)}, and this process uses ${describe(offered)}. Set FACTLINE_EMBEDDINGS to the first, or run \`factline reembed\` to change to the second.`,
  );
}

export async function createVectorIndex(
  connection: Connection,
  { dimensions }: VectorSpace,
  signal?: AbortSignal,
): Promise<void> {
  const isFiltered = await filtersVectors(connection, signal);
  // An index from before the server's upgrade is built again, from the stored vectors.
  if (isFiltered && (await connection.query(cypher("unfiltered-vector-index"), {}, signal)).length > 0)
    await changeSchema(connection, cypher("drop-vector-index"), signal);
  const query = cypher(isFiltered ? "create-filtered-vector-index" : "create-vector-index", { dimensions });
  await changeSchema(connection, query, signal);
}

/** The new embedder is recorded last, so that if this is cut short the old one's vectors are never taken for its. */
export async function replaceSpace(connection: Connection, space: VectorSpace, signal?: AbortSignal): Promise<void> {
  await changeSchema(connection, cypher("drop-vector-index"), signal);
  for (let cleared = CLEAR_BATCH; cleared === CLEAR_BATCH; ) {
    const [row] = await connection.query<{ cleared: number }>(
      cypher("clear-embeddings"),
      { limit: CLEAR_BATCH },
      signal,
    );
    cleared = row?.cleared ?? 0;
  }
  await connection.query(cypher("replace-embedder"), { ...space }, signal);
  await createVectorIndex(connection, space, signal);
}

/** False, and nothing is stored, if the database's vectors are not in this space. */
export async function setEmbeddings(
  connection: Connection,
  space: VectorSpace,
  vectors: readonly { id: string; vector: readonly number[] }[],
  signal?: AbortSignal,
): Promise<boolean> {
  return (await connection.query(cypher("set-embeddings"), { ...space, vectors }, signal)).length > 0;
}

export function unembedded(
  connection: Connection,
  { scope, limit }: { scope: string | undefined; limit: number },
  signal?: AbortSignal,
): Promise<Unembedded[]> {
  return connection.query(cypher(scope === undefined ? "unembedded" : "unembedded-of-scope"), { scope, limit }, signal);
}

export async function giveUpEmbedding(connection: Connection, id: string, signal?: AbortSignal): Promise<void> {
  await connection.query(cypher("give-up-embedding"), { id }, signal);
}

/** Makes the episodes whose embedding was given up wait for one again. */
export async function retryEmbeddings(connection: Connection, scope?: string, signal?: AbortSignal): Promise<void> {
  await connection.query(cypher("retry-embeddings"), { scope: scope ?? null }, signal);
}

import { FactlineError } from "../../errors.js";
import type { Connection } from "../connection.js";
import { cypher } from "../cypher.js";
import { filtersVectors } from "../release.js";
import { type EpisodeFilter, type Hit, parametersOf } from "./episodes.js";

/** How many neighbours the index is asked for: first, and if too few of those pass the filter. */
const NARROW = 150;
const WIDE = 1500;

/** The episodes nearest to `vector`, best first, scored by cosine. Other scopes never crowd this one out. */
export async function searchVectors(
  connection: Connection,
  filter: EpisodeFilter,
  { vector, limit }: { vector: readonly number[]; limit: number },
  signal?: AbortSignal,
): Promise<Hit[]> {
  const parameters = { ...parametersOf(filter), vector, limit };
  const query = cypher((await filtersVectors(connection, signal)) ? "search-vector-filtered" : "search-vector-index");
  const fromIndex = (breadth: number): Promise<Hit[]> =>
    connection.query<Hit>(query, { ...parameters, breadth }, signal).catch(noneIfNoIndex);

  let hits = await fromIndex(NARROW);
  if (hits.length < limit && hits.length * (WIDE / NARROW) >= limit) hits = await fromIndex(WIDE);
  return hits.length === limit ? hits : connection.query(cypher("search-vector-exact"), parameters, signal);
}

/** There is no index before the first episode is embedded, nor for a moment during `reembed`. */
function noneIfNoIndex(error: unknown): Hit[] {
  if (error instanceof FactlineError && error.code === "neo4j_failed") return [];
  throw error;
}

import { RERANKER } from "./catalogue.js";
import { Encoder, MAX_TOKENS } from "./encoder.js";

const QUERY_TOKENS = 128;

export interface Reranker {
  readonly name: string;
  /**
   * How well each passage answers the query, as a logit from about -11 to 11. The time goes with the tokens. Only the
   * query's first 128 are read, and of a passage what then fits in 512.
   */
  score(query: string, passages: readonly string[], signal?: AbortSignal): Promise<number[]>;
}

export async function loadReranker(): Promise<Reranker> {
  const encoder = await Encoder.load(RERANKER);
  const { name, tokenizer } = encoder;
  const separator = tokenizer.idOf("[SEP]");
  return {
    name,
    async score(query, passages, signal) {
      const first = [tokenizer.idOf("[CLS]"), ...tokenizer.ids(query).slice(0, QUERY_TOKENS), separator];
      const pairs = passages.map((passage) => {
        const ids = [...first, ...tokenizer.ids(passage).slice(0, MAX_TOKENS - first.length - 1), separator];
        return { ids, types: ids.map((_, index) => (index < first.length ? 0 : 1)) };
      });
      return (await encoder.encode(pairs, signal)).map(({ score }) => score?.data[0] ?? Number.NaN);
    },
  };
}

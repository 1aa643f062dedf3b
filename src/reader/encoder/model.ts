import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { READER } from "../../models/embedded/catalogue.js";
import { Encoder } from "../../models/embedded/encoder.js";
import { packageRoot } from "../../package-root.js";
import { bearingOf, decode, type Found, type Scores, type Span } from "./decode.js";
import { type Input, inputsOf } from "./inputs.js";
import { type Kind, kindOf } from "./kinds.js";

/** What training writes beside the graph. */
interface Fitted {
  readonly kinds: readonly string[];
  readonly calibration: readonly number[];
}

export interface Scored {
  readonly input: Input;
  values(): Found[];
  bearing(span: Span): { readonly kind: Kind; readonly probability: number }[];
}

let fitted: Promise<Fitted> | undefined;

/** Runs the reader's graph over the sentences. */
export async function score(before: string, sentences: readonly string[], signal?: AbortSignal): Promise<Scored[]> {
  fitted ??= readFile(join(packageRoot, READER.graph.replace(/onnx$/, "json")), "utf8").then(JSON.parse);
  const [encoder, { kinds: labels, calibration }] = await Promise.all([Encoder.load(READER, signal), fitted]);
  const kinds = labels.map(kindOf);
  const kindAt = (index: number): Kind => kinds[index] as Kind;
  const inputs = inputsOf(before, sentences, (text) => encoder.tokenizer.tokens(text));
  const outputs = await encoder.encode(inputs, signal);
  return inputs.map((input, row) => {
    const scores = outputs[row] as Record<keyof Scores, Scores[keyof Scores]>;
    return {
      input,
      values: () => decode(scores, input, { kinds, weights: calibration }),
      bearing: (span) => bearingOf(scores, span).map((probability, index) => ({ kind: kindAt(index), probability })),
    };
  });
}

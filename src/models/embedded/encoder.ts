import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { throwIfAborted, untilAborted } from "../../abort.js";
import { FactlineError, messageOf } from "../../errors.js";
import { packageRoot } from "../../package-root.js";
import { traced } from "../../tracing.js";
import type { EmbeddedModel } from "./catalogue.js";
import { findRuntime } from "./runtime.js";
import { InferenceThread, type Tensor, type Tensors } from "./thread.js";
import { Tokenizer } from "./tokenizer.js";
import { findWeights } from "./weights.js";

/** The most tokens that these models take at once, special ones included. */
export const MAX_TOKENS = 512;

/** Larger batches are no quicker on a CPU, and a question would wait longer behind an import's. */
const BATCH_TOKENS = 512;

/** A text's tokens, special ones included. `types` is 1 for those of the second text of a pair. */
export interface Sequence {
  readonly ids: readonly number[];
  readonly types?: readonly number[];
}

/** One sequence's part of an output. A dimension that counts tokens still counts the batch's padding. */
export interface Row {
  readonly data: Float32Array;
  readonly dims: readonly number[];
}

let thread: InferenceThread | undefined;
const loaded = new Map<EmbeddedModel, Promise<Encoder>>();

/** A graph of the package, run over public weights. Each is loaded once in a process. */
export class Encoder {
  private constructor(
    readonly name: string,
    readonly tokenizer: Tokenizer,
    private readonly runGraph: (inputs?: Tensors) => Promise<Tensors>,
  ) {}

  /** It downloads nothing: that is for `up`. Rejects with `model_unavailable`, and tries afresh at the next call. */
  static load(model: EmbeddedModel, signal?: AbortSignal): Promise<Encoder> {
    const encoder = loaded.get(model) ?? Encoder.#load(model);
    loaded.set(model, encoder);
    encoder.catch(() => loaded.delete(model));
    return untilAborted(encoder, signal);
  }

  static release(model: EmbeddedModel): void {
    // If the thread has failed, there is nothing left to free.
    if (loaded.delete(model)) thread?.run({ graph: join(packageRoot, model.graph) }).catch(() => {});
  }

  static async #load(model: EmbeddedModel): Promise<Encoder> {
    const weights = await findWeights(process.env, model);
    thread ??= new InferenceThread(findRuntime(process.env));
    const shared = thread;
    const runGraph = (inputs?: Tensors): Promise<Tensors> =>
      shared.run({ graph: join(packageRoot, model.graph), weights, inputs }).catch((cause) => {
        throw new FactlineError("model_unavailable", `ONNX Runtime could not run ${model.name}: ${messageOf(cause)}`, {
          cause,
        });
      });
    const [tokenizer] = await Promise.all([
      readFile(join(weights, "tokenizer.json"), "utf8").then((json) => new Tokenizer(JSON.parse(json))),
      runGraph(),
    ]);
    return new Encoder(model.name, tokenizer, runGraph);
  }

  async run(inputs: Tensors, signal?: AbortSignal): Promise<Tensors> {
    throwIfAborted(signal);
    return untilAborted(
      traced("model", this.name, () => this.runGraph(inputs)),
      signal,
    );
  }

  /**
   * Runs sequences of like length together, and gives each its own rows of the outputs, which must be floats. The graph
   * may take `input_ids`, `attention_mask` and `token_type_ids`, as int64 of [batch, tokens].
   */
  async encode(sequences: readonly Sequence[], signal?: AbortSignal): Promise<Record<string, Row>[]> {
    const rows = new Map<Sequence, Record<string, Row>>();
    for (const batch of batchesOf(sequences)) {
      const outputs = Object.entries(await this.run(inputsOf(batch), signal));
      for (const [index, sequence] of batch.entries())
        rows.set(sequence, Object.fromEntries(outputs.map(([name, tensor]) => [name, rowOf(tensor, index)])));
    }
    return sequences.map((sequence) => rows.get(sequence) ?? {});
  }
}

/** Padding costs as much as text, so a batch ends where it would be more than a fifth of a sequence. */
function batchesOf(sequences: readonly Sequence[]): Sequence[][] {
  const batches: Sequence[][] = [];
  for (const sequence of sequences.toSorted((a, b) => b.ids.length - a.ids.length)) {
    const batch = batches.at(-1);
    const width = batch?.[0]?.ids.length ?? 0;
    if (batch && (batch.length + 1) * width <= BATCH_TOKENS && sequence.ids.length >= 0.8 * width) batch.push(sequence);
    else batches.push([sequence]);
  }
  return batches;
}

function inputsOf(batch: readonly Sequence[]): Tensors {
  const width = Math.max(...batch.map(({ ids }) => ids.length));
  const padded = (valuesOf: (sequence: Sequence) => readonly number[]): Tensor => {
    const data = new BigInt64Array(batch.length * width);
    for (const [index, sequence] of batch.entries()) data.set(valuesOf(sequence).map(BigInt), index * width);
    return { type: "int64", data, dims: [batch.length, width] };
  };
  return {
    input_ids: padded(({ ids }) => ids),
    attention_mask: padded(({ ids }) => ids.map(() => 1)),
    token_type_ids: padded(({ types = [] }) => types),
  };
}

function rowOf({ data, dims: [count = 1, ...dims] }: Tensor, index: number): Row {
  const size = data.length / count;
  return { data: (data as Float32Array).subarray(index * size, (index + 1) * size), dims };
}

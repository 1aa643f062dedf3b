import { Ollama } from "ollama";
import { badOutput, callModel, type OllamaModel, strictFetch } from "../../models/ollama.js";
import { MODEL_THREADS } from "../../models/threads.js";
import type { Usage } from "../reading.js";

const OPTIONS = { temperature: 0, repeat_penalty: 1, num_ctx: 2048, num_predict: 200, stop: ["<|im_end|>"] };

export interface TunedReply {
  readonly text: string;
  readonly cutShort: boolean;
  readonly usage: Usage;
  /** The model's probability for the tokens that start within this range of `text`. */
  probabilityOf(start: number, end: number): number;
}

/** One call to the tuned model. It replies with a JSON string, because that is what Ollama can hold to a pattern. */
export async function promptTuned(
  model: OllamaModel,
  input: string,
  pattern: string,
  signal?: AbortSignal,
): Promise<TunedReply> {
  const reply = await callModel(model, signal, (signal) =>
    new Ollama({ host: model.baseUrl, fetch: strictFetch(signal) }).generate({
      model: model.name,
      prompt: `<|im_start|>${input.replaceAll("<|", "< |")}<|im_end|>`,
      raw: true,
      format: { type: "string", pattern },
      logprobs: true,
      options: { ...OPTIONS, num_thread: MODEL_THREADS },
    }),
  );
  const cutShort = reply.done_reason === "length";
  const [, text, closed] = /^" ([^"]*)(")?/.exec(reply.response ?? "") ?? [];
  if (text === undefined || !(closed || cutShort))
    throw badOutput(model.name, "did not keep to its grammar", String(reply.response));

  let next = -'" '.length;
  const tokens = (reply.logprobs ?? []).map(({ token, logprob }) => {
    const start = next;
    next += token.length;
    return { start, logprob };
  });
  return {
    text,
    cutShort,
    usage: { calls: 1, inputTokens: reply.prompt_eval_count ?? 0, outputTokens: reply.eval_count ?? 0 },
    probabilityOf: (from, to) =>
      Math.exp(
        tokens.filter(({ start }) => start >= from && start < to).reduce((sum, { logprob }) => sum + logprob, 0),
      ),
  };
}

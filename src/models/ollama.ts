import { throwIfAborted } from "../abort.js";
import { FactlineError, messageOf } from "../errors.js";

/** Long enough for a large model to load and read an episode on a CPU. */
const CALL_TIMEOUT_MS = 280_000;

export interface OllamaModel {
  readonly name: string;
  readonly baseUrl: string;
}

/**
 * A `fetch` for one call. It carries the signal, because aborting a shared client ends all of its calls, and it sends
 * `truncate: false`, because Ollama otherwise drops the start of an over-long prompt without a word.
 */
export function strictFetch(signal: AbortSignal): typeof fetch {
  return (input, init) => {
    const body =
      typeof init?.body === "string" ? JSON.stringify({ ...JSON.parse(init.body), truncate: false }) : init?.body;
    return fetch(input, { ...init, body, signal });
  };
}

/** Runs one model call under a time limit, and turns its failure into an error that names the model. */
export async function callModel<Result>(
  model: { readonly name: string; readonly baseUrl?: string },
  signal: AbortSignal | undefined,
  call: (signal: AbortSignal) => Promise<Result>,
  timeoutMs = CALL_TIMEOUT_MS,
): Promise<Result> {
  const timeout = AbortSignal.timeout(timeoutMs);
  try {
    return await call(signal ? AbortSignal.any([signal, timeout]) : timeout);
  } catch (cause) {
    throwIfAborted(signal);
    if (cause instanceof FactlineError) throw cause;
    const found = timeout.aborted ? `no answer in ${timeoutMs / 1000} s` : messageOf(cause);
    const message = model.baseUrl
      ? `Ollama at ${model.baseUrl} could not run "${model.name}" (${found}). \`factline up\` starts it and gets the model.`
      : `The model "${model.name}" failed (${found}).`;
    throw new FactlineError("model_unavailable", message, { cause });
  }
}

export function badOutput(model: string, problem: string, reply: string): FactlineError {
  return new FactlineError(
    "model_output",
    `The model "${model}" ${problem}: ${JSON.stringify(reply.slice(0, 80))}. Check it with \`factline doctor\`, or choose another with FACTLINE_MODEL.`,
  );
}

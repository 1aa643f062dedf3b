import { throwIfAborted, untilAborted } from "../abort.js";
import { FactlineError, messageOf } from "../errors.js";
import { KeyedLimit } from "../keyed-limit.js";
import { traced } from "../tracing.js";

/** Long enough for a large model to load and read an episode on a CPU. */
const CALL_TIMEOUT_MS = 280_000;
/** For each model. The rest wait here, where their time limit has not begun, and not in the server's queue. */
const CALLS_IN_FLIGHT = 4;

const inFlight = new KeyedLimit(CALLS_IN_FLIGHT);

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
export function callModel<Result>(
  model: { readonly name: string; readonly baseUrl?: string },
  signal: AbortSignal | undefined,
  call: (signal: AbortSignal) => Promise<Result>,
  timeoutMs = CALL_TIMEOUT_MS,
): Promise<Result> {
  const task = (): Promise<Result> => traced("model", model.name, () => callInTime(model, signal, call, timeoutMs));
  return untilAborted(inFlight.pass(`${model.baseUrl} ${model.name}`, task), signal);
}

async function callInTime<Result>(
  model: { readonly name: string; readonly baseUrl?: string },
  signal: AbortSignal | undefined,
  call: (signal: AbortSignal) => Promise<Result>,
  timeoutMs: number,
): Promise<Result> {
  throwIfAborted(signal);
  const timeout = AbortSignal.timeout(timeoutMs);
  const either = signal ? AbortSignal.any([signal, timeout]) : timeout;
  try {
    return await untilAborted(call(either), either);
  } catch (cause) {
    throwIfAborted(signal);
    if (cause instanceof FactlineError && !timeout.aborted) throw cause;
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

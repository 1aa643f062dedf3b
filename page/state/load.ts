import { useEffect, useState } from "preact/hooks";
import { call, errorOf, type InputOf, type RequestError, type ResultOf, type VerbName } from "./api.js";
import { useSession } from "./session.js";

export interface Loaded<Data> {
  /** The last that arrived. While `isLoading`, it answers an earlier request. */
  data?: Data;
  error?: RequestError;
  isLoading: boolean;
  retry(): void;
}

/** Loads anew whenever `key` changes, and gives up the request before. With a `delay`, it waits for typing to pause. */
export function useLoad<Data>(key: unknown, load: (signal: AbortSignal) => Promise<Data>, delay = 0): Loaded<Data> {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<{ id?: string; data?: Data; error?: RequestError }>({});
  const id = JSON.stringify([key, attempt]);
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const timer = setTimeout(
      () =>
        load(signal).then(
          (data) => signal.aborted || setState({ id, data }),
          (thrown) => signal.aborted || setState(({ data }) => ({ id, data, error: errorOf(thrown) })),
        ),
      state.id === undefined ? 0 : delay,
    );
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [id]);
  const isLoading = state.id !== id;
  return {
    data: state.data,
    error: isLoading ? undefined : state.error,
    isLoading,
    retry: () => setAttempt(attempt + 1),
  };
}

/** A read of the session's scope, made again after each write. */
export function useVerb<Name extends VerbName>(verb: Name, input: InputOf<Name>, delay = 0): Loaded<ResultOf<Name>> {
  const { scope, version } = useSession();
  return useLoad([scope, verb, input, version], (signal) => call(scope, verb, input, signal), delay);
}

export interface Task {
  isRunning: boolean;
  error?: RequestError;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Something that a button starts. A second press while it runs does nothing. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, "run">>({ isRunning: false });
  return {
    ...state,
    async run(work) {
      if (state.isRunning) return;
      setState({ isRunning: true });
      try {
        await work();
        setState({ isRunning: false });
      } catch (thrown) {
        setState({ isRunning: false, error: errorOf(thrown) });
      }
    },
  };
}

import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { packageRoot } from "../../package-root.js";
import { MODEL_THREADS } from "../threads.js";

export type Tensor =
  | { readonly type: "float32"; readonly data: Float32Array; readonly dims: readonly number[] }
  | { readonly type: "int64"; readonly data: BigInt64Array; readonly dims: readonly number[] };

export type Tensors = Record<string, Tensor>;

export interface Job {
  readonly graph: string;
  /** The folder of the graph's external data. Without it the graph is unloaded. */
  readonly weights?: string;
  /** Without them the graph is only loaded. Those that it does not take are left out. */
  readonly inputs?: Tensors;
}

type Reply = { id: number; outputs: Tensors } | { id: number; error: string };

const [BUSY, EXITING] = [0, 1];
const EXIT_WAIT_MS = 30_000;

/** Runs graphs one after another, off the event loop. It keeps the process alive only while it has a job. */
export class InferenceThread {
  readonly #waiting = new Map<number, { resolve(outputs: Tensors): void; reject(error: Error): void }>();
  readonly #lock = new Int32Array(new SharedArrayBuffer(8));
  #worker: Worker | undefined;
  #jobs = 0;

  constructor(private readonly runtime: string) {
    // A process that exits while the library is at work is aborted, so it lets the job in hand finish.
    process.on("exit", () => {
      Atomics.store(this.#lock, EXITING, 1);
      Atomics.wait(this.#lock, BUSY, 1, EXIT_WAIT_MS);
    });
  }

  run(job: Job): Promise<Tensors> {
    this.#worker ??= this.#start();
    const id = this.#jobs++;
    this.#worker.ref();
    this.#worker.postMessage({ id, ...job });
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  #start(): Worker {
    // The library reads the process's own environment, of which a worker has only a copy.
    process.env.ORT_DISABLE_TELEMETRY = "1";
    const workerData = { runtime: this.runtime, threads: MODEL_THREADS, lock: this.#lock };
    const worker = new Worker(join(packageRoot, "encoders", "worker.js"), { workerData, execArgv: [] });
    worker.on("message", (reply: Reply) => {
      const job = this.#waiting.get(reply.id);
      this.#waiting.delete(reply.id);
      if (this.#waiting.size === 0) worker.unref();
      if ("error" in reply) job?.reject(new Error(reply.error));
      else job?.resolve(reply.outputs);
    });
    return worker.on("error", (error) => {
      this.#worker = undefined;
      for (const job of this.#waiting.values()) job.reject(error);
      this.#waiting.clear();
    });
  }
}

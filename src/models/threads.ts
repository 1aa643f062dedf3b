import { availableParallelism } from "node:os";

/** For a small model. Its threads wait for each other, so on all of the cores any other work slows it many times over. */
export const MODEL_THREADS: number = Math.min(4, Math.max(1, availableParallelism() >> 1));

// The other end of src/models/embedded/thread.ts. It is plain JavaScript, so that every build starts the same file.
import { on } from "node:events";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parentPort, workerData } from "node:worker_threads";

const [BUSY, EXITING] = [0, 1];
const { runtime, threads, lock } = workerData;
const library = () => createRequire(import.meta.url)(runtime);
const sessions = new Map();

function load(graph, weights) {
  return library().InferenceSession.create(readFileSync(graph), {
    intraOpNumThreads: threads,
    // An arena would keep the memory of the largest batch for good, and a pattern would take a batch's in one block.
    enableCpuMemArena: false,
    enableMemPattern: false,
    logSeverityLevel: 4,
    extra: {
      session: {
        model_external_initializers_file_folder_path: weights,
        // Threads that spin while they wait for each other make a busy machine many times slower.
        intra_op: { allow_spinning: "0" },
      },
    },
  });
}

async function unload(graph) {
  await sessions.get(graph)?.release();
  sessions.delete(graph);
  return {};
}

async function run({ graph, weights, inputs }) {
  if (!weights) return unload(graph);
  if (!sessions.has(graph)) sessions.set(graph, await load(graph, weights));
  if (!inputs) return {};
  const session = sessions.get(graph);
  const taken = Object.entries(inputs).filter(([name]) => session.inputNames.includes(name));
  const feeds = taken.map(([name, { type, data, dims }]) => [name, new (library().Tensor)(type, data, dims)]);
  const outputs = Object.entries(await session.run(Object.fromEntries(feeds)));
  return Object.fromEntries(outputs.map(([name, { type, data, dims }]) => [name, { type, data, dims }]));
}

for await (const [{ id, ...job }] of on(parentPort, "message")) {
  Atomics.store(lock, BUSY, 1);
  if (!Atomics.load(lock, EXITING)) {
    await run(job).then(
      // Copies that stayed here would pile up, since this thread seldom collects its garbage.
      (outputs) =>
        parentPort.postMessage(
          { id, outputs },
          Object.values(outputs).map(({ data }) => data.buffer),
        ),
      (error) => parentPort.postMessage({ id, error: error.message }),
    );
  }
  Atomics.store(lock, BUSY, 0);
  Atomics.notify(lock, BUSY);
}

import { defineConfig } from "vitest/config";
import { Sequencer } from "./test/support/sequencer.js";

const UNIT = "test/**/*.unit.test.ts";
const MODEL = "test/**/*.model.test.ts";
const globalSetup = "test/support/servers.ts";

const inPairs = { maxWorkers: 2, sequence: { groupOrder: 1 } };
/** After the others, so that one Neo4j and one copy of the models serve them all. */
const alone = { maxWorkers: 1, sequence: { groupOrder: 2 } };

export default defineConfig({
  test: {
    sequence: { sequencer: Sequencer },
    testTimeout: 120_000,
    hookTimeout: 120_000,
    teardownTimeout: 90_000,
    projects: [
      { extends: true, test: { ...inPairs, name: "unit", include: [UNIT] } },
      {
        extends: true,
        test: { ...inPairs, name: "graph", include: ["test/**/*.test.ts"], exclude: [UNIT, MODEL], globalSetup },
      },
      { extends: true, test: { ...alone, name: "model", include: [MODEL], globalSetup } },
    ],
  },
});

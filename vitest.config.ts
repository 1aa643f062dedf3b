import { defineConfig } from "vitest/config";

const UNIT = "test/**/*.unit.test.ts";
const MODEL = "test/**/*.model.test.ts";
const globalSetup = "test/support/servers.ts";

export default defineConfig({
  test: {
    fileParallelism: false,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    teardownTimeout: 90_000,
    projects: [
      { extends: true, test: { name: "unit", include: [UNIT] } },
      { extends: true, test: { name: "graph", include: ["test/**/*.test.ts"], exclude: [UNIT, MODEL], globalSetup } },
      { extends: true, test: { name: "model", include: [MODEL], globalSetup } },
    ],
  },
});

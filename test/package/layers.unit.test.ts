import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { folderWith } from "../importers/files.js";

const WRONG = {
  "predicates/a.ts": "../src/hash.js",
  "src/a.ts": "./scope/context.js",
  "src/b.ts": "vitest",
  "src/timeline/a.ts": "../graph/index.js",
  "src/timeline/b.ts": "node:fs",
  "src/graph/a.ts": "../recall/gather.js",
  "src/reader/prompted/a.ts": "../../scope/fields.js",
  "src/recall/b.ts": "neo4j-driver",
  "src/reader/cycle-a.ts": "./cycle-b.js",
  "src/reader/cycle-b.ts": "./cycle-a.js",
  "src/ask/a.ts": "../cli/main.js",
  "src/cli/commands/a.ts": "../../graph/index.js",
};

const RIGHT = {
  "src/timeline/z.ts": "../../predicates/index.js",
  "src/graph/z.ts": "neo4j-driver",
  "src/ask/z.ts": "../recall/gather.js",
  "src/cli/z.ts": "../local/index.js",
};

test("the linter refuses each import that points the wrong way, and no other", async () => {
  const sources = Object.entries({ ...WRONG, ...RIGHT }).map(([file, path]) => [file, `export * from "${path}";\n`]);
  const settings = ["biome.json", "package.json"].map((file) => [file, readFileSync(join(packageRoot, file))]);
  const { stdout } = await execa("biome", ["lint", "--vcs-enabled=false", "--reporter=github"], {
    cwd: folderWith(Object.fromEntries([...sources, ...settings])),
    preferLocal: true,
    localDir: packageRoot,
    reject: false,
  });
  const refused = [...stdout.matchAll(/^::error .*file=.*?\/((?:src|predicates)\/[^,]+),/gm)].map(([, file]) => file);
  expect(refused.sort()).toEqual(Object.keys(WRONG).sort());
});

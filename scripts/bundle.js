import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { build } from "esbuild";

/** What every run of the command loads. The other packages are required when they are first used. */
const BUNDLED = ["cli-progress", "cli-table3", "commander", "fastest-levenshtein", "neo4j-driver", "ts-pattern", "zod"];
/** The driver's reactive sessions and zod's translations: much to load, and never used. */
const UNUSED = /^rxjs(\/|$)|\/locales\/index\.js$/;

const withoutUnused = {
  name: "without-unused",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: UNUSED }, ({ path }) => ({ path, namespace: "unused" }));
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

/** Makes the command one script, with its bytecode beside it, for src/cli/launch.cts: loading is most of a short run. */
export async function bundleCommand({ dependencies, peerDependencies }) {
  const outfile = "dist/src/cli/bundle.cjs";
  const { metafile } = await build({
    entryPoints: ["dist/src/cli/main.js"],
    outfile,
    bundle: true,
    metafile: true,
    platform: "node",
    external: Object.keys({ ...dependencies, ...peerDependencies }).filter((name) => !BUNDLED.includes(name)),
    plugins: [withoutUnused],
    supported: { "dynamic-import": false },
    define: { "import.meta.url": "__filename" },
    banner: { js: '(function (require, __filename) { "use strict";' },
    footer: { js: "})" },
  });
  writeFileSync(`${outfile}.LICENSE.txt`, licencesOf(Object.keys(metafile.inputs)));

  // V8 would otherwise compile a function only when it is first called.
  setFlagsFromString("--no-lazy");
  const script = new Script(readFileSync(outfile, "utf8"), { filename: outfile });
  setFlagsFromString("--lazy");
  writeFileSync(`${outfile}.v8`, script.createCachedData());
}

function licencesOf(files) {
  const packages = new Set(files.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const noticesOf = (folder) =>
    readdirSync(folder)
      .filter((name) => /^(licen[cs]e|notice)/i.test(name))
      .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`);
  return [...packages].flatMap(noticesOf).join("\n\n");
}

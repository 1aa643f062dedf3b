import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const FOLDER = "dist/bin";
const PAGE_FOLDER = "dist/page";
/** The packages of many small files that every run of the command loads. Node imports the rest, as it does in the tests. */
const BUNDLED = ["neo4j-driver", "zod"];

/** Joins the command into a few ES modules, since loading hundreds of files is most of a short run. */
export async function bundleCommand({ dependencies, peerDependencies, optionalDependencies }) {
  const packages = Object.keys({ ...dependencies, ...peerDependencies, ...optionalDependencies });
  const { metafile } = await build({
    entryPoints: { factline: "dist/src/cli/main.js" },
    outdir: FOLDER,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    metafile: true,
    external: packages.filter((name) => !BUNDLED.includes(name)),
    // The driver is CommonJS, and requires Node's own modules.
    banner: { js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
  });
  writeFileSync(`${FOLDER}/LICENSES.txt`, licencesOf(Object.keys(metafile.inputs)));
}

/** The page's script, styles and font. The graph library is a file of its own, which only an entity's view loads. */
export async function bundlePage() {
  const { metafile } = await build({
    entryPoints: ["page/main.tsx", "page/icon.svg"],
    outdir: PAGE_FOLDER,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    target: "es2022",
    metafile: true,
    loader: { ".svg": "copy", ".woff2": "file" },
  });
  writeFileSync(`${PAGE_FOLDER}/LICENSES.txt`, licencesOf(Object.keys(metafile.inputs)));
}

function licencesOf(files) {
  const packages = new Set(files.flatMap((file) => /.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const noticesOf = (folder) =>
    readdirSync(folder)
      .filter((name) => /^(licen[cs]e|notice)/i.test(name))
      .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`);
  return [...packages].flatMap(noticesOf).join("\n\n");
}

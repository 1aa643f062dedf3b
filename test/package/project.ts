import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { packageRoot } from "../../src/package-root.js";
import { temporaryFolder } from "../support/cli.js";

const modules = join(packageRoot, "node_modules");

/** Compiles a user's `.mts` files to `.mjs`, as strictly as `tsc --init` would. Resolves to the compiler's complaints. */
export async function compile(folder: string) {
  const compilerOptions = {
    module: "NodeNext",
    target: "ES2023",
    strict: true,
    noUncheckedIndexedAccess: true,
    skipLibCheck: true,
    types: ["node"],
    typeRoots: [join(modules, "@types")],
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, include: ["*.mts"] }));
  const { failed, message } = await execa("tsc", {
    cwd: folder,
    preferLocal: true,
    localDir: packageRoot,
    reject: false,
  });
  return failed ? message : "";
}

/** A user's project that has these files, the built factline, and every package that the repository has. */
export function linkedProject(files: Record<string, string>) {
  const outer = temporaryFolder();
  const folder = join(outer, "project");
  mkdirSync(join(folder, "node_modules"), { recursive: true });
  symlinkSync(modules, join(outer, "node_modules"), "junction");
  symlinkSync(packageRoot, join(folder, "node_modules/factline"), "junction");
  for (const [name, code] of Object.entries(files)) writeFileSync(join(folder, name), code);
  return folder;
}

/** The `ts` blocks of a page, each with a file name that gives its line. */
export function examplesIn(page: string) {
  const text = readFileSync(join(packageRoot, page), "utf8");
  return [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(({ 1: code, index }) => ({
    name: `${page.replace(/\W/g, "-")}-line-${text.slice(0, index).split("\n").length}`,
    code,
  }));
}

/** An example that opens no factline of its own is given `factline` and `memory`. Its lines keep their numbers. */
export function programOf(code: string) {
  if (code.includes("Factline.open(")) return code;
  const memory = /\bconst memory\b/.test(code) ? "" : 'const memory = factline.scope("example");';
  return `const factline = await (await import("factline")).Factline.open(); ${memory} ${code}await factline.close();`;
}

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packageRoot } from "../../src/package-root.js";
import { compile, examplesIn, linkedProject, programOf } from "./project.js";

test("the README's examples compile, and so do those in docs/ that open with their imports", async () => {
  const pages = readdirSync(join(packageRoot, "docs")).filter((name) => name.endsWith(".md"));
  const inDocs = pages.flatMap((page) => examplesIn(`docs/${page}`)).filter(({ code }) => code.startsWith("import "));
  expect(inDocs).not.toEqual([]);
  const files = [...examplesIn("README.md"), ...inDocs].map(({ name, code }) => [`${name}.mts`, programOf(code)]);
  expect(await compile(linkedProject(Object.fromEntries(files)))).toBe("");
});

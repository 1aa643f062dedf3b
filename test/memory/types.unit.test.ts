import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";

test("right usage compiles, and wrong usage does not", async () => {
  const project = fileURLToPath(new URL("./types", import.meta.url));
  const { stdout, exitCode } = await execa("tsc", ["--project", project], { preferLocal: true, reject: false });
  expect({ stdout, exitCode }).toEqual({ stdout: "", exitCode: 0 });
});

import { execa } from "execa";
import { expect, test } from "vitest";
import { factlineCache } from "../../src/settings.js";
import { commandLine } from "../support/cli.js";
import { EMBEDDED_MODELS } from "../support/servers.js";
import { examplesIn, linkedProject, programOf } from "./project.js";

/** The real models read and search. A stand-in answers for an agent's own model. */
async function environment() {
  return (await commandLine({}, { ...EMBEDDED_MODELS, FACTLINE_CACHE: factlineCache() })).env;
}

test.each(examplesIn("README.md"))(
  "$name runs, and prints what the comment after each console.log says",
  async ({ code }) => {
    const { stdout } = await execa(process.execPath, ["--import", "tsx", "example.mts"], {
      cwd: linkedProject({ "example.mts": programOf(code) }),
      env: await environment(),
    });
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.+)/g)].map(([, output]) => output);
    expect(stdout.split("\n")).toEqual(expect.arrayContaining(promised));
  },
  300_000,
);

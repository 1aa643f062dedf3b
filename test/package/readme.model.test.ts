import { execa } from "execa";
import { expect, inject, test } from "vitest";
import { commandLine } from "../support/cli.js";
import { examplesIn, linkedProject, programOf } from "./project.js";

const { ollamaUrl, model, answerModel, embeddings } = inject("models");

/** The real reader and embedder answer for themselves. A stand-in answers for an agent's own model. */
async function environment() {
  const settings = { FACTLINE_MODEL: model, FACTLINE_ANSWER_MODEL: answerModel, FACTLINE_EMBEDDINGS: embeddings };
  const { env, ollama } = await commandLine({}, settings);
  ollama.intercept = async (route, body) => {
    if (!Object.values(settings).includes(body.model)) return undefined;
    const request = { method: "POST", body: JSON.stringify({ ...body, stream: false }) };
    return (await fetch(`${ollamaUrl}/api/${route}`, request)).json();
  };
  return env;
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

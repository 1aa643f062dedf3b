import { join } from "node:path";
import getPort from "get-port";
import { expect, test } from "vitest";
import { commandLine, temporaryFolder } from "../support/cli.js";
import { EMBEDDED_MODELS } from "../support/servers.js";

test("with no network and no weights a note is stored and queued, and the message says where they go", async () => {
  const FACTLINE_CACHE = temporaryFolder();
  const HF_ENDPOINT = `http://127.0.0.1:${await getPort()}`;
  const { run, json } = await commandLine({}, { ...EMBEDDED_MODELS, FACTLINE_CACHE, HF_ENDPOINT });

  const { stdout, stderr } = await run("remember", "Edda lives in Lisbon.", "--json");
  const folder = join(FACTLINE_CACHE, "huggingface", "FacebookAI", "roberta-base");
  expect(stderr).toContain(folder);
  expect(JSON.parse(stdout).error).toEqual({ code: "model_unavailable", message: expect.stringContaining(folder) });
  expect(await json("status")).toMatchObject({ notes: { failed: 1 }, awaitingEmbedding: 1 });
  expect(JSON.stringify(await json("recall", "Where does Edda live?"))).toContain("Edda lives in Lisbon.");
});

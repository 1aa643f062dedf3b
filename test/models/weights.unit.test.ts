import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contextOf } from "../../src/local/context.js";
import { fetchWeights, findWeights } from "../../src/models/embedded/weights.js";
import { sandbox } from "../local/sandbox.js";
import { serve } from "../local/stand-ins.js";

const RIGHT = "the right bytes";
const WRONG = "the wrong bytes";
const hash = createHash("sha256").update(RIGHT).digest("hex");
const sha256 = { "model.safetensors": hash, "tokenizer.json": hash };
const MODEL = { name: "tiny", graph: "", repository: "maker/tiny", sha256 };

/** A hub that makes these faults, in order, and then serves the right file. */
async function given(faults: ("cut" | "wrong" | number)[] = []) {
  const requested: string[] = [];
  const HF_ENDPOINT = await serve(({ url = "" }, response) => {
    requested.push(url.split("/").at(-1));
    const fault = faults.shift();
    response.writeHead(typeof fault === "number" ? fault : 200, { "content-length": RIGHT.length });
    if (fault === "cut") response.write("the", () => response.destroy());
    else response.end(fault ? WRONG : RIGHT);
  });
  const box = await sandbox({ HF_ENDPOINT });
  return { ...box, requested, context: contextOf(box.options), kept: join(box.home, "cache/huggingface/maker/tiny") };
}

test.each(["cut", "wrong", 503] as const)("a download that is %s is fetched again", async (fault) => {
  const { context, kept, requested } = await given([fault]);
  await fetchWeights(context, MODEL);
  expect(requested).toEqual(["model.safetensors", "model.safetensors", "tokenizer.json"]);
  expect(await readFile(join(kept, "model.safetensors"), "utf8")).toBe(RIGHT);
});

test.each([
  [["wrong", "wrong", "wrong"], "its SHA-256 is not"],
  [[404], "HTTP 404"],
] as const)("after %j nothing is kept, and the message says where the file goes", async (faults, cause) => {
  const { context, kept } = await given([...faults]);
  await expect(fetchWeights(context, MODEL)).rejects.toThrow(new RegExp(`${cause}.*put the file in ${kept}`));
  expect(await readdir(kept)).toEqual([]);
});

test("a file that has changed in the cache is never loaded, and only it is fetched again", async () => {
  const { context, kept, requested } = await given();
  await Promise.all([fetchWeights(context, MODEL), fetchWeights(context, MODEL)]);
  await writeFile(join(kept, "model.safetensors"), WRONG);
  await expect(findWeights(context.env, MODEL)).rejects.toThrow("does not have the SHA-256");

  await fetchWeights(context, MODEL);
  expect(await findWeights(context.env, MODEL)).toBe(kept);
  expect(requested).toEqual(["model.safetensors", "tokenizer.json", "model.safetensors"]);
});

test("a named folder is checked, and is neither filled nor changed", async () => {
  const { context, folder, requested } = await given();
  context.env.FACTLINE_WEIGHTS = folder;
  const own = join(folder, "maker/tiny");
  await expect(fetchWeights(context, MODEL)).rejects.toThrow(new RegExp(`is missing.*tokenizer.json in ${own}`));

  await mkdir(own, { recursive: true });
  await writeFile(join(own, "model.safetensors"), RIGHT);
  await writeFile(join(own, "tokenizer.json"), WRONG);
  await expect(fetchWeights(context, MODEL)).rejects.toThrow("tokenizer.json does not have the SHA-256");

  await writeFile(join(own, "tokenizer.json"), RIGHT);
  expect(await findWeights(context.env, MODEL)).toBe(own);
  expect(requested).toEqual([]);
});

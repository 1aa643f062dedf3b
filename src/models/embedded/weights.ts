import { existsSync } from "node:fs";
import { mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { FactlineError, messageOf } from "../../errors.js";
import { type Environment, factlineCache } from "../../settings.js";
import { cachedPath, download, type Fetching, type HubFile, sha256Of, urlOf } from "../hub.js";
import type { EmbeddedModel } from "./catalogue.js";

type PinnedFile = Required<HubFile>;

/** Downloads what is missing or wrong. A folder that the user names is only ever read. */
export async function fetchWeights(context: Fetching, model: EmbeddedModel): Promise<void> {
  const { env } = context;
  for (const file of env.FACTLINE_WEIGHTS ? [] : filesOf(model)) {
    const path = cachedPath(env, file);
    if (existsSync(path) && !(await isRight(env, path, file))) await rm(path, { force: true });
    await download(context, file).catch((cause) => {
      throw new FactlineError("setup_failed", `${messageOf(cause)} \`factline doctor\` lists what else is missing.`, {
        cause,
      });
    });
  }
  await findWeights(env, model);
}

/** The folder that holds the model's public files, each with its pinned hash. */
export async function findWeights(env: Environment, model: EmbeddedModel): Promise<string> {
  const files = filesOf(model);
  const pathOf = (file: HubFile): string =>
    env.FACTLINE_WEIGHTS ? resolve(env.FACTLINE_WEIGHTS, file.repository, file.name) : cachedPath(env, file);
  const folder = dirname(pathOf({ repository: model.repository, name: "model.safetensors" }));
  for (const file of files) {
    const path = pathOf(file);
    if (existsSync(path) && (await isRight(env, path, file))) continue;
    const problem = existsSync(path) ? `does not have the SHA-256 ${file.sha256}` : "is missing";
    const advice = env.FACTLINE_WEIGHTS ? "Unset FACTLINE_WEIGHTS" : "Run `factline up` with a network";
    throw new FactlineError(
      "model_unavailable",
      `${model.name} has no weights: ${path} ${problem}. ${advice}, or put ` +
        `${files.map((each) => urlOf(env, each)).join(" and ")} in ${folder}.`,
    );
  }
  return folder;
}

function filesOf({ repository, sha256 }: EmbeddedModel): PinnedFile[] {
  return Object.entries(sha256).map(([name, sha256]) => ({ repository, name, sha256 }));
}

/** Hashing takes longer than loading, so a file is hashed again only once it has changed. */
async function isRight(env: Environment, path: string, { repository, sha256 }: PinnedFile): Promise<boolean> {
  const { size, ctimeMs } = await stat(path);
  const state = JSON.stringify({ path, size, ctimeMs });
  const record = join(factlineCache(env), "checked", repository, sha256);
  if (existsSync(record) && (await readFile(record, "utf8")) === state) return true;
  if ((await sha256Of(path)) !== sha256) return false;
  // A cache that cannot be written to only costs the time.
  await mkdir(dirname(record), { recursive: true })
    .then(() => writeFile(record, state))
    .catch(() => {});
  return true;
}

import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export interface Neo4jSettings {
  uri: string;
  username: string;
  password: string;
  /** Empty for the user's home database. */
  database: string;
}

export interface Settings {
  /** Undefined until `NEO4J_URI` is set or `factline up` has run. */
  neo4j: Neo4jSettings | undefined;
  ollamaUrl: string;
  model: string;
  answerModel: string;
  embeddings: string;
  reranker: string;
}

export type Environment = Record<string, string | undefined>;

export const EMBEDDED_READER = "factline-encoder";
export const EMBEDDED_EMBEDDINGS = "factline-e5";
export const EMBEDDED_RERANKER = "factline-reranker";
/** In place of the name of an answering model or a reranker. */
export const NO_MODEL = "none";
export const TUNED_READER = "factline-reader";
export const DEFAULT_MODEL = "qwen2.5:7b";
export const DEFAULT_EMBEDDINGS = "all-minilm";
export const DEFAULT_OLLAMA_URL = "http://127.0.0.1:11434";

export function factlineHome(env: Environment = process.env): string {
  return env.FACTLINE_HOME || join(homedir(), ".factline");
}

/** Holds only what can be fetched again, so several homes can share it. */
export function factlineCache(env: Environment = process.env): string {
  return resolve(env.FACTLINE_CACHE || join(factlineHome(env), "cache"));
}

/** Where `factline up` leaves the addresses and model names that it settled on, as a `Partial<Settings>`. */
export function localSettingsPath(env: Environment = process.env): string {
  return join(factlineHome(env), "settings.json");
}

/** Has a file for each running hook server, which ends when its file is gone. */
export function hookServersFolder(env: Environment = process.env): string {
  return join(factlineHome(env), "hooks", "servers");
}

/** The environment first, then what `factline up` left, then the defaults. */
export function readSettings(env: Environment = process.env): Settings {
  const path = localSettingsPath(env);
  const local: Partial<Settings> = existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
  const model = env.FACTLINE_MODEL || local.model;
  // Where `up` found nothing to answer with, a chat model that is named as the reader also answers.
  const canAnswer = model && ![EMBEDDED_READER, TUNED_READER].some((name) => model.startsWith(name));
  const answerModel = local.answerModel === NO_MODEL && canAnswer ? model : local.answerModel;
  return {
    neo4j: env.NEO4J_URI
      ? {
          uri: env.NEO4J_URI,
          username: env.NEO4J_USERNAME || "neo4j",
          password: env.NEO4J_PASSWORD ?? "",
          database: env.NEO4J_DATABASE ?? "",
        }
      : local.neo4j,
    ollamaUrl: env.OLLAMA_BASE_URL || local.ollamaUrl || DEFAULT_OLLAMA_URL,
    model: model || DEFAULT_MODEL,
    answerModel: env.FACTLINE_ANSWER_MODEL || answerModel || DEFAULT_MODEL,
    embeddings: env.FACTLINE_EMBEDDINGS || local.embeddings || DEFAULT_EMBEDDINGS,
    reranker: env.FACTLINE_RERANKER || local.reranker || EMBEDDED_RERANKER,
  };
}

export function isOllamaModel(name: string): boolean {
  return ![EMBEDDED_READER, EMBEDDED_EMBEDDINGS, EMBEDDED_RERANKER, NO_MODEL].includes(name);
}

export function usesOllama({ model, answerModel, embeddings }: Omit<Settings, "neo4j">): boolean {
  return [model, answerModel, embeddings].some(isOllamaModel);
}

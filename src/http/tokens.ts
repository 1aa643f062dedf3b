import { createHash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { z } from "zod";
import { FactlineError } from "../index.js";
import { readJson, writeJson } from "../local/json-file.js";
import { withLock } from "../lock.js";
import { list, name, parse, source } from "../scope/fields.js";
import { factlineHome } from "../settings.js";

const MOST_SCOPES = 1000;

const tokenSchema = z.strictObject({
  scopes: list(name, { least: 1, most: MOST_SCOPES, of: "scopes" }),
  write: z.boolean().default(false),
  /** The highest rank that it may write, or undo. */
  upTo: source.default("user_statement"),
  name: name.optional(),
});
export type TokenInput = z.input<typeof tokenSchema>;

export interface Token extends z.output<typeof tokenSchema> {
  id: string;
  createdAt: string;
  revokedAt?: string;
}

/** A secret of 256 random bits cannot be guessed from its hash, so the hash need not be slow. */
type StoredToken = Token & { sha256: string };

export const tokensPath = (): string => join(factlineHome(), "tokens.json");

/** The secret is returned this once, and not stored. */
export async function createToken(given: TokenInput, path = tokensPath()): Promise<Token & { token: string }> {
  const token = `factline_${randomBytes(32).toString("base64url")}`;
  const made = {
    id: randomBytes(6).toString("hex"),
    ...parse(tokenSchema, given),
    createdAt: new Date().toISOString(),
  };
  await change(path, (tokens) => [...tokens, { ...made, sha256: sha256Of(token) }]);
  return { ...made, token };
}

export async function listTokens(path = tokensPath()): Promise<Token[]> {
  return (await stored(path)).map(({ sha256: _, ...token }) => token);
}

/** It stays listed, so that a server whose last token is revoked does not fall open. */
export async function revokeToken(id: string, path = tokensPath()): Promise<void> {
  await change(path, (tokens) => {
    if (!tokens.some((token) => token.id === id))
      throw new FactlineError("not_found", "No token has that id. See `factline token list`.");
    return tokens.map((token) => (token.id === id ? { revokedAt: new Date().toISOString(), ...token } : token));
  });
}

/** Read for each request, so that revoking takes effect at once. `exist` is whether any has ever been made. */
export async function findToken(secret: string, path: string): Promise<{ exist: boolean; token?: Token }> {
  const [tokens, sha256] = [await stored(path), sha256Of(secret)];
  return { exist: tokens.length > 0, token: tokens.find((token) => token.sha256 === sha256 && !token.revokedAt) };
}

export function sha256Of(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}

async function stored(path: string): Promise<StoredToken[]> {
  return (await readJson<StoredToken[]>(path)) ?? [];
}

function change(path: string, revise: (tokens: StoredToken[]) => StoredToken[]): Promise<void> {
  return withLock({ signal: new AbortController().signal, report: () => {} }, path, async () =>
    writeJson(path, revise(await stored(path))),
  );
}

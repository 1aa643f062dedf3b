import { isIPv4 } from "node:net";
import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { FactlineError } from "../index.js";
import { refuse } from "./errors.js";
import { EVERYTHING, type Grant } from "./grant.js";
import { findToken, listTokens, sha256Of, tokensPath } from "./tokens.js";

export const MAX_BODY_BYTES = 8 * 1024 * 1024;

export interface Access {
  /** The address that the server listens on. */
  host: string;
  /** Allows everything. */
  token?: string;
  /** The file of the tokens that `factline token` makes. Default: the home's. */
  tokens?: string;
  /** Further names that it is reached by, such as a proxy's. */
  allowedHosts?: readonly string[];
}

export type Granted = { Variables: { grant: Grant } };

export async function needsToken({ token, tokens }: Access): Promise<boolean> {
  return token !== undefined || (await listTokens(tokens)).length > 0;
}

export async function checkAccess(access: Access): Promise<void> {
  const { host, token } = access;
  if (!isLoopback(host) && !(await needsToken(access))) {
    const message = `host: other machines can reach "${host}", so it needs a bearer token. Set FACTLINE_TOKEN, or run \`factline token create\`.`;
    throw new FactlineError("invalid_input", message);
  }
  if (token !== undefined && !/^[\w.~+/-]+=*$/.test(token)) {
    const message = "token: must be letters, digits and -._~+/, such as the output of `openssl rand -hex 32`.";
    throw new FactlineError("invalid_input", message);
  }
}

/** A web page can point its own name at 127.0.0.1, and then only the Host header gives it away. */
export function knownHost({ host, allowedHosts = [] }: Access): MiddlewareHandler {
  const reliesOnToken = !isLoopback(host) && allowedHosts.length === 0;
  return async (context, next) => {
    const { hostname } = new URL(context.req.url);
    if (reliesOnToken || isLoopback(hostname) || isAmong(allowedHosts, hostname)) return next();
    return refuse(context, "forbidden", `Host: "${hostname}" is not this server's name. Add it with --allow-host.`);
  };
}

/** Browsers say which site a request comes from. Other clients say nothing, and pass. */
export function sameOrigin({ allowedHosts = [] }: Access): MiddlewareHandler {
  return async (context, next) => {
    const origin = context.req.header("origin");
    const from = URL.parse(origin ?? "");
    const isOwn =
      origin === undefined
        ? !["cross-site", "same-site"].includes(context.req.header("sec-fetch-site") ?? "")
        : from !== null && (from.host === new URL(context.req.url).host || isAmong(allowedHosts, from.hostname));
    return isOwn ? next() : refuse(context, "forbidden", "Origin: the pages of other sites may not call this server.");
  };
}

/** Only a server on loopback for which no token was ever made takes callers that have none. */
export function bearerToken({ host, token, tokens = tokensPath() }: Access): MiddlewareHandler<Granted> {
  return async (context, next) => {
    const header = context.req.header("authorization");
    const [, secret = ""] = /^Bearer +([\w.~+/-]+=*) *$/i.exec(header ?? "") ?? [];
    const found = await findToken(secret, tokens);
    const isOpen = token === undefined && !found.exist && isLoopback(host);
    const grant = isOpen || (token !== undefined && sha256Of(secret) === sha256Of(token)) ? EVERYTHING : found.token;
    if (grant) {
      context.set("grant", { scopes: grant.scopes, write: grant.write, upTo: grant.upTo });
      return next();
    }
    const fault = header === undefined ? "is missing" : secret ? "the token is wrong" : "is malformed";
    context.header("WWW-Authenticate", 'Bearer realm="factline"');
    const message = `Authorization: ${fault}. Send the server's token as \`Authorization: Bearer <token>\`.`;
    return refuse(context, header !== undefined && !secret ? "invalid_input" : "unauthorized", message);
  };
}

export const smallBody: MiddlewareHandler = bodyLimit({
  maxSize: MAX_BODY_BYTES,
  onError: (context) => refuse(context, "too_large", `body: is longer than the limit of ${MAX_BODY_BYTES} bytes.`),
});

function isLoopback(host: string): boolean {
  return ["localhost", "::1", "[::1]"].includes(host) || (isIPv4(host) && host.startsWith("127."));
}

function isAmong(names: readonly string[], hostname: string): boolean {
  return names.some((name) => name.toLowerCase() === hostname);
}

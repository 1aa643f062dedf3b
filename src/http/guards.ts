import { isIPv4 } from "node:net";
import type { MiddlewareHandler } from "hono";
import { bearerAuth } from "hono/bearer-auth";
import { bodyLimit } from "hono/body-limit";
import { FactlineError } from "../index.js";
import { errorBody, refuse } from "./errors.js";

export const MAX_BODY_BYTES = 8 * 1024 * 1024;

export interface Access {
  /** The address that the server listens on. */
  host: string;
  token?: string;
  /** Further names that it is reached by, such as a proxy's. */
  allowedHosts?: readonly string[];
}

export function checkAccess({ host, token }: Access): void {
  if (token === undefined && !isLoopback(host)) {
    const message = `host: other machines can reach "${host}", so it needs a bearer token. Set FACTLINE_TOKEN.`;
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

export function bearerToken(token: string): MiddlewareHandler {
  const needed = "Send the server's token as `Authorization: Bearer <token>`.";
  return bearerAuth({
    token,
    realm: "factline",
    noAuthenticationHeader: { message: errorBody("unauthorized", `Authorization: is missing. ${needed}`) },
    invalidAuthenticationHeader: { message: errorBody("invalid_input", `Authorization: is malformed. ${needed}`) },
    invalidToken: { message: errorBody("unauthorized", `Authorization: the token is wrong. ${needed}`) },
  });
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

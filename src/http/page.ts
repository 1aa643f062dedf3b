import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { packageRoot } from "../package-root.js";

const SELF = ["'self'"];
const NONE = ["'none'"];

const headers = secureHeaders({
  strictTransportSecurity: false,
  xFrameOptions: "DENY",
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    fontSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    // With no policy to make one, no string can reach `innerHTML` or its like.
    requireTrustedTypesFor: ["'script'"],
    trustedTypes: NONE,
  },
});

const neverStale: MiddlewareHandler = (context, next) => {
  context.header("Cache-Control", "no-cache");
  return next();
};

/** The page and its assets, which `npm run build` makes. They hold no data, so they need no token. */
export const page = new Hono()
  .get("/", headers, neverStale, serveStatic({ path: join(packageRoot, "page/index.html") }))
  .get(
    "/assets/:file",
    headers,
    neverStale,
    serveStatic({ root: packageRoot, rewriteRequestPath: (path) => path.replace("/assets/", "/dist/page/") }),
  );

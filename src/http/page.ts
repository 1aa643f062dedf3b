import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { getMimeType } from "hono/utils/mime";
import { PREDICATES } from "../index.js";
import { packageRoot } from "../package-root.js";

const FOLDER = join(packageRoot, "page");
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
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    // With no policy to make one, no string can reach `innerHTML` or its like.
    requireTrustedTypesFor: ["'script'"],
    trustedTypes: NONE,
  },
});

/** The timeline page and its assets. They hold no data, so they need no token. */
export const page = new Hono();

function offer(path: string, file: string, content = readFileSync(join(FOLDER, file), "utf8")): void {
  page.get(path, headers, (context) =>
    context.body(content, 200, { "Content-Type": getMimeType(file) ?? "text/plain", "Cache-Control": "no-cache" }),
  );
}

offer("/", "index.html");
for (const file of readdirSync(FOLDER).filter((name) => /\.(js|css|svg)$/.test(name))) offer(`/assets/${file}`, file);
offer("/assets/predicates.js", "predicates.js", `export const PREDICATES = ${JSON.stringify(PREDICATES)};`);

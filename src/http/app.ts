import { type Context, type Handler, Hono } from "hono";
import { type Factline, FactlineError, type Memory, type ScopeOptions } from "../index.js";
import { declarationIn, scopeOptionsSchema } from "../scope/options.js";
import { callVerb, VERBS } from "../verbs/index.js";
import { answerError, refuse } from "./errors.js";
import { type Access, bearerToken, knownHost, sameOrigin, smallBody } from "./guards.js";
import { openApiDocument } from "./openapi.js";
import { page } from "./page.js";
import { bodyOf, queryReader } from "./request.js";
import { answerExport, answerRestore } from "./transfer.js";

export interface AppOptions extends Access {
  /** Serve this scope alone. Default: all. */
  scope?: string;
}

export function createApp(factline: Factline, options: AppOptions): Hono {
  const { token } = options;
  const app = new Hono();
  app.onError(answerError);
  app.notFound((context) => refuse(context, "not_found", "There is no such route. /openapi.json lists them."));

  app.use(knownHost(options));
  app.use("/v1/*", sameOrigin(options), ...(token === undefined ? [] : [bearerToken(token)]), smallBody);
  app.route("/v1/scopes", scopeRoutes(factline, options.scope));

  app.get("/openapi.json", (context) => context.json(openApiDocument({ needsToken: token !== undefined })));
  app.get("/health", async (context) => {
    await factline.scope("health").history({ limit: 1 }, { signal: context.req.raw.signal });
    return context.json({ status: "ok" });
  });
  return app.route("/", page);
}

function scopeRoutes(factline: Factline, only: string | undefined): Hono {
  const queryOf = queryReader(scopeOptionsSchema);
  const scopeOptionsOf = (request: Context["req"]): ScopeOptions => ({
    ...queryOf(request),
    topics: request.queries("topics")?.map(declarationIn),
  });
  const memoryOf = (context: Context, options?: ScopeOptions): Memory => {
    const scope = context.req.param("scope") ?? "";
    if (only === undefined || scope === only) return factline.scope(scope, options);
    throw new FactlineError("not_found", `scope: this server was started for one scope, and "${scope}" is not it.`);
  };

  const routes = new Hono();
  routes.use(async (context, next) => {
    context.header("Cache-Control", "no-store");
    context.header("X-Content-Type-Options", "nosniff");
    await next();
  });
  routes.get("/", async (context) =>
    context.json({ scopes: only === undefined ? await factline.scopes({ signal: context.req.raw.signal }) : [only] }),
  );

  for (const [name, verb] of Object.entries(VERBS)) {
    const path = `/:scope/${name}`;
    const answer = async (context: Context, memory: Memory, input: unknown): Promise<Response> =>
      context.json(await callVerb(verb, memory, input, context.req.raw.signal));

    routes.post(path, async (context) =>
      answer(context, memoryOf(context, scopeOptionsOf(context.req)), await bodyOf(context.req)),
    );
    if (verb.effect === "reads") {
      const inputOf = queryReader(verb.input);
      routes.get(path, (context) => answer(context, memoryOf(context), inputOf(context.req)));
    }
    routes.all(path, allowOnly(verb.effect === "reads" ? "GET, POST" : "POST"));
  }
  routes.get("/:scope/export", (context) => answerExport(context, memoryOf(context))).all(allowOnly("GET"));
  routes.post("/:scope/restore", (context) => answerRestore(context, memoryOf(context))).all(allowOnly("POST"));
  return routes;
}

function allowOnly(methods: string): Handler {
  return (context) => {
    context.header("Allow", methods);
    return refuse(context, "method_not_allowed", `This route takes ${methods}, not ${context.req.method}.`);
  };
}

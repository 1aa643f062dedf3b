import { type Context, type Handler, Hono } from "hono";
import { type Factline, FactlineError, type Memory, type ScopeOptions } from "../index.js";
import { jointRecallSchema } from "../recall/across-scopes.js";
import { parse } from "../scope/fields.js";
import { declarationIn, scopeOptionsSchema } from "../scope/options.js";
import { inputOf, VERBS, type Verb } from "../verbs/index.js";
import { answerError, refuse } from "./errors.js";
import { requireScope, requireWrite, withinRank } from "./grant.js";
import { type Access, bearerToken, type Granted, knownHost, needsToken, sameOrigin, smallBody } from "./guards.js";
import { openApiDocument } from "./openapi.js";
import { page } from "./page.js";
import { bodyOf, queryReader } from "./request.js";
import { answerExport, answerRestore } from "./transfer.js";

export interface AppOptions extends Access {
  /** Serve this scope alone. Default: all. */
  scope?: string;
}

export function createApp(factline: Factline, options: AppOptions): Hono {
  const app = new Hono();
  app.onError(answerError);
  app.notFound((context) => refuse(context, "not_found", "There is no such route. /openapi.json lists them."));

  app.use(knownHost(options));
  app.use("/v1/*", sameOrigin(options), bearerToken(options), smallBody);
  app.route("/v1", apiRoutes(factline, options.scope));

  app.get("/openapi.json", async (context) => context.json(openApiDocument({ needsToken: await needsToken(options) })));
  app.get("/health", async (context) => {
    await factline.scope("health").history({ limit: 1 }, { signal: context.req.raw.signal });
    return context.json({ status: "ok" });
  });
  return app.route("/", page);
}

function apiRoutes(factline: Factline, only: string | undefined): Hono<Granted> {
  const queryOf = queryReader(scopeOptionsSchema);
  const scopeOptionsOf = (request: Context["req"]): ScopeOptions => ({
    ...queryOf(request),
    topics: request.queries("topics")?.map(declarationIn),
  });
  const allow = (context: Context<Granted>, scope: string): string => {
    requireScope(context.var.grant, scope);
    if (only === undefined || scope === only) return scope;
    throw new FactlineError("not_found", `scope: this server was started for one scope, and "${scope}" is not it.`);
  };
  const memoryOf = (context: Context<Granted>, options?: ScopeOptions): Memory => {
    const scope = allow(context, context.req.param("scope") ?? "");
    // Even a read records the aliases that it is given.
    if (options?.aliases?.length) requireWrite(context.var.grant, "user_statement");
    return factline.scope(scope, options);
  };
  const answer = async (context: Context<Granted>, verb: Verb, memory: Memory, given: unknown): Promise<Response> => {
    if (verb.effect !== "reads") requireWrite(context.var.grant);
    const input = await withinRank(context.var.grant, verb, inputOf(verb, given), memory);
    return context.json(await verb.run(memory, input, { signal: context.req.raw.signal }));
  };

  const routes = new Hono<Granted>();
  routes.use(async (context, next) => {
    context.header("Cache-Control", "no-store");
    context.header("X-Content-Type-Options", "nosniff");
    await next();
  });
  routes.get("/access", (context) => context.json(context.var.grant));
  routes.get("/scopes", async (context) => {
    const granted = context.var.grant.scopes;
    const scopes =
      only === undefined ? (granted ?? (await factline.scopes({ signal: context.req.raw.signal }))) : [only];
    return context.json({ scopes: scopes.filter((scope) => granted?.includes(scope) ?? true) });
  });
  routes.post("/recall", async (context) => {
    const { question, ...options } = parse(jointRecallSchema, await bodyOf(context.req));
    for (const scope of options.scopes) allow(context, scope);
    return context.json(await factline.recall(question, { ...options, signal: context.req.raw.signal }));
  });

  for (const [name, verb] of Object.entries<Verb>(VERBS)) {
    const path = `/scopes/:scope/${name}`;
    routes.post(path, async (context) =>
      answer(context, verb, memoryOf(context, scopeOptionsOf(context.req)), await bodyOf(context.req)),
    );
    if (verb.effect === "reads") {
      const givenIn = queryReader(verb.input);
      routes.get(path, (context) => answer(context, verb, memoryOf(context), givenIn(context.req)));
    }
    routes.all(path, allowOnly(verb.effect === "reads" ? "GET, POST" : "POST"));
  }
  routes.get("/scopes/:scope/export", (context) => answerExport(context, memoryOf(context))).all(allowOnly("GET"));
  routes
    .post("/scopes/:scope/restore", (context) => {
      requireWrite(context.var.grant, "system_of_record");
      return answerRestore(context, memoryOf(context));
    })
    .all(allowOnly("POST"));
  return routes;
}

function allowOnly(methods: string): Handler {
  return (context) => {
    context.header("Allow", methods);
    return refuse(context, "method_not_allowed", `This route takes ${methods}, not ${context.req.method}.`);
  };
}

import { z } from "zod";
import { jointRecallSchema } from "../recall/across-scopes.js";
import { scopeOptionsSchema } from "../scope/options.js";
import { VERBS, VERSION, type Verb } from "../verbs/index.js";
import { jointRecall } from "../verbs/results.js";
import { errorSchema } from "./errors.js";
import { grantSchema } from "./grant.js";
import { JSON_LINES, restored } from "./transfer.js";

const SCOPE = { name: "scope", in: "path", required: true, schema: { type: "string" } };
const LINES = { [JSON_LINES]: { schema: { type: "string" } } };
const ERROR = { $ref: "#/components/responses/error" };

export function openApiDocument({ needsToken }: { needsToken: boolean }): object {
  return {
    openapi: "3.1.0",
    info: { title: "factline", version: VERSION },
    security: needsToken ? [{ bearer: [] }] : [],
    paths: {
      "/health": {
        get: {
          operationId: "health",
          summary: "Whether the server and its database answer.",
          security: [],
          responses: responses(z.object({ status: z.literal("ok") })),
        },
      },
      "/v1/access": {
        get: { operationId: "access", summary: "What the caller's token allows.", responses: responses(grantSchema) },
      },
      "/v1/recall": {
        post: {
          operationId: "recallAcross",
          summary: "Recall in several scopes at once, within one budget.",
          requestBody: { required: true, content: json(jointRecallSchema) },
          responses: responses(jointRecall),
        },
      },
      "/v1/scopes": {
        get: {
          operationId: "scopes",
          summary: "The scopes that have been written to.",
          responses: responses(z.object({ scopes: z.array(z.string()) })),
        },
      },
      ...Object.fromEntries(
        Object.entries(VERBS).map(([name, verb]) => [`/v1/scopes/{scope}/${name}`, pathOf(name, verb)]),
      ),
      "/v1/scopes/{scope}/export": {
        parameters: [SCOPE],
        get: {
          operationId: "export",
          summary: "The scope's log as JSON Lines.",
          responses: { 200: { description: "One record a line.", content: LINES }, default: ERROR },
        },
      },
      "/v1/scopes/{scope}/restore": {
        parameters: [SCOPE],
        post: {
          operationId: "restore",
          summary: "Load an export into an empty scope.",
          requestBody: { required: true, content: LINES },
          responses: responses(restored),
        },
      },
    },
    components: {
      securitySchemes: { bearer: { type: "http", scheme: "bearer" } },
      responses: { error: { description: "The call failed.", content: json(errorSchema) } },
    },
  };
}

function pathOf(name: string, { description, effect, input, output }: Verb): object {
  const shared = { summary: description, responses: responses(output) };
  return {
    parameters: [SCOPE],
    post: {
      operationId: name,
      ...shared,
      parameters: parametersOf(scopeOptionsSchema),
      requestBody: { required: !input.safeParse({}).success, content: json(input) },
    },
    ...(effect === "reads" && { get: { operationId: `${name}ByQuery`, ...shared, parameters: parametersOf(input) } }),
  };
}

function parametersOf(input: z.ZodType): object[] {
  const { properties = {}, required = [] } = z.toJSONSchema(input);
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
}

function responses(output: z.ZodType): object {
  return {
    200: { description: "The result.", content: json(output, "input") },
    default: ERROR,
  };
}

/** As `input`, an object that is not strict allows further fields, so a generated client outlives an addition. */
function json(type: z.ZodType, io: "input" | "output" = "output"): object {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io });
  return { "application/json": { schema } };
}

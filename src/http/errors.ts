import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import { z } from "zod";
import { type ErrorCode, FactlineError } from "../index.js";

const STATUSES = {
  invalid_input: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  schema_mismatch: 409,
  embedder_mismatch: 409,
  too_large: 413,
  internal: 500,
  neo4j_failed: 500,
  model_output: 502,
  model_unavailable: 503,
  neo4j_unavailable: 503,
  setup_failed: 503,
  aborted: 503,
} as const satisfies Record<ErrorCode, ContentfulStatusCode> & Record<string, ContentfulStatusCode>;

type Code = keyof typeof STATUSES;

export const errorSchema = z.object({
  error: z.object({ code: z.enum(Object.keys(STATUSES)), message: z.string() }),
});

/** An error that only HTTP has. */
export class Refusal extends Error {
  constructor(
    readonly code: Code,
    message: string,
  ) {
    super(message);
  }
}

export function errorBody(code: Code, message: string): z.output<typeof errorSchema> {
  return { error: { code, message } };
}

export function refuse(context: Context, code: Code, message: string): Response {
  return context.json(errorBody(code, message), STATUSES[code]);
}

export function answerError(error: Error, context: Context): Response {
  if (error instanceof FactlineError || error instanceof Refusal) return refuse(context, error.code, error.message);
  if (error instanceof HTTPException) return error.getResponse();
  console.error(error);
  return refuse(context, "internal", "The server failed. Its log says why.");
}

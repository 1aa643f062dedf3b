export type ErrorCode =
  | "invalid_input"
  | "too_large"
  | "not_found"
  | "aborted"
  | "neo4j_unavailable"
  | "neo4j_failed"
  | "schema_mismatch"
  | "model_unavailable"
  | "model_output"
  | "embedder_mismatch"
  | "setup_failed";

/** The one error that factline throws. Its message says what was found, what is needed and what to do. */
export class FactlineError extends Error {
  override readonly name = "FactlineError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function isModelFailure(error: unknown): error is FactlineError {
  return error instanceof FactlineError && (error.code === "model_unavailable" || error.code === "model_output");
}

export function isOutage(error: unknown): boolean {
  return error instanceof FactlineError && error.code === "neo4j_unavailable";
}

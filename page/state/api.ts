import type { z } from "zod";
import type { Source } from "../../src/index.js";
import type { VERBS } from "../../src/verbs/index.js";

type Verbs = typeof VERBS;
export type VerbName = keyof Verbs;
export type InputOf<Name extends VerbName> = z.input<Verbs[Name]["input"]>;
export type ResultOf<Name extends VerbName> = Awaited<ReturnType<Verbs[Name]["run"]>>;

/** What the caller's token allows. */
export interface Access {
  scopes: string[] | null;
  write: boolean;
  upTo: Source;
}

export class RequestError extends Error {
  constructor(
    message: string,
    readonly code?: string,
  ) {
    super(message);
  }
}

const TOKEN = "factline-token";

/** It is kept for this tab alone, and never goes into the address. */
export const token = {
  get: (): string | null => sessionStorage.getItem(TOKEN),
  set: (value: string): void => sessionStorage.setItem(TOKEN, value),
  forget: (): void => sessionStorage.removeItem(TOKEN),
};

export function call<Name extends VerbName>(
  scope: string,
  verb: Name,
  input: InputOf<Name>,
  signal?: AbortSignal,
): Promise<ResultOf<Name>> {
  return request(`v1/scopes/${encodeURIComponent(scope)}/${verb}`, {
    method: "POST",
    body: JSON.stringify(input),
    signal,
  });
}

export async function openServer(signal: AbortSignal): Promise<{ access: Access; scopes: string[] }> {
  const [access, { scopes }] = await Promise.all([
    request<Access>("v1/access", { signal }),
    request<{ scopes: string[] }>("v1/scopes", { signal }),
  ]);
  return { access, scopes };
}

async function request<Result>(path: string, init: RequestInit): Promise<Result> {
  const bearer = token.get();
  const headers = { "content-type": "application/json", ...(bearer && { authorization: `Bearer ${bearer}` }) };
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new RequestError("The server does not answer. Is factline serve still running?");
  });
  // A proxy answers in HTML, or not at all.
  const body = await response.json().catch(() => undefined);
  if (response.ok && body !== undefined) return body;
  const fallback = `The server, or a proxy before it, gave no usable answer (HTTP ${response.status}).`;
  throw new RequestError(body?.error?.message ?? fallback, body?.error?.code);
}

export function errorOf(thrown: unknown): RequestError {
  return thrown instanceof RequestError ? thrown : new RequestError(String(thrown));
}

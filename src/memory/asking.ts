import type { ScopeContext } from "./context.js";

export type Asking = Record<never, never>;

export function asking(_context: ScopeContext): Asking {
  return {};
}

import type { ScopeContext } from "./context.js";

export type Reviewing = Record<never, never>;

export function reviewing(_context: ScopeContext): Reviewing {
  return {};
}

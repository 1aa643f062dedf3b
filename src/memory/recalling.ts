import type { ScopeContext } from "./context.js";

export type Recalling = Record<never, never>;

export function recalling(_context: ScopeContext): Recalling {
  return {};
}

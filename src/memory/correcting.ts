import type { ScopeContext } from "./context.js";

export type Correcting = Record<never, never>;

export function correcting(_context: ScopeContext): Correcting {
  return {};
}

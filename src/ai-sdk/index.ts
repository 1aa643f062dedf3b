export type { MemoryContext } from "../agents/binding.js";
export { type MemoryMiddleware, type MemoryMiddlewareOptions, memoryMiddleware } from "./middleware.js";
export { type MemoryToolsOptions, memoryTools } from "./tools.js";

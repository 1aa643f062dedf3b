export type { MemoryContext } from "./binding.js";
export { type MemoryMiddleware, type MemoryMiddlewareOptions, memoryMiddleware } from "./middleware.js";
export { type Citation, FactlineRetriever, type FactlineRetrieverInput } from "./retriever.js";
export { type MemoryToolsOptions, memoryTools } from "./tools.js";

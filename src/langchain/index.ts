export type { MemoryContext } from "../agents/binding.js";
export { type MemoryMiddleware, type MemoryMiddlewareOptions, memoryMiddleware } from "./middleware.js";
export { type Citation, FactlineRetriever, type FactlineRetrieverInput } from "./retriever.js";
export { FactlineStore, type FactlineStoreOptions } from "./store.js";
export { type MemoryToolsOptions, memoryTools } from "./tools.js";

export * from "./beliefs.js";
export * from "./episodes.js";
export * from "./names.js";
export * from "./vectors.js";

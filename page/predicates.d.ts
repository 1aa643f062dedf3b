// The server makes predicates.js from the one definition.
export { PREDICATES } from "../predicates/index.js";

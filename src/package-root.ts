import { createRequire } from "node:module";
import { dirname } from "node:path";

/** Where `cypher/`, `reader/` and `docker-compose.yml` are, whether this runs from `src/` or from `dist/`. */
export const packageRoot: string = dirname(createRequire(import.meta.url).resolve("factline/package.json"));

import { z } from "zod";
import { relatedSchema } from "../memory/answering.js";
import { fact, text } from "./results.js";
import { defineVerb } from "./verb.js";

const relatives = z.array(z.object({ name: text, path: z.array(fact) }));

export const related = defineVerb({
  description: 'List who or what is tied to a name, by a predicate or by a kin word such as "sister" or "cousin".',
  effect: "reads",
  input: relatedSchema,
  output: relatives,
  run: (memory, { name, relation, ...rest }, options) => memory.related(name, relation, { ...rest, ...options }),
});

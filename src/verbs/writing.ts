import { z } from "zod";
import { assertionSchema, listOf } from "../write/claim-input.js";
import { noteSchema } from "../write/remember.js";
import { receipt } from "./results.js";
import { defineVerb } from "./verb.js";

export const remember = defineVerb({
  description:
    "Store a note and read its facts. A newer value replaces the older one by itself, so just say what changed.",
  effect: "writes",
  input: noteSchema,
  output: receipt,
  run: (memory, note, options) => memory.remember(note, options),
});

const assertions = listOf(assertionSchema);

export const assert = defineVerb({
  description: "Write one typed claim, or a list of them, in one transaction and with no model.",
  effect: "writes",
  input: z.union([assertionSchema, assertions]),
  narrow: (given) => (Array.isArray(given) ? assertions : assertionSchema),
  output: receipt,
  run: (memory, claims, options) => memory.assert(claims, options),
});

export const assertEach = defineVerb({
  description: "Write a list of typed claims, each as a note of its own and with a receipt of its own.",
  effect: "writes",
  input: assertions,
  output: z.array(receipt),
  run: (memory, claims, options) => memory.assertEach(claims, options),
});

import { z } from "zod";
import type { Memory, Source } from "../index.js";
import { parse } from "../scope/fields.js";
import { masked } from "../secrets.js";
import { flattened, type JsonSchema, tidied, withKeys } from "./flat.js";
import type { Verb } from "./verb.js";

/** What the host fixes for a model's calls. No argument of a tool can change it. */
export interface Caller {
  readonly memory: Memory;
  /** The rank of all that the model writes. Default: agent_inference. */
  readonly source?: Source;
  /** Who "I" is. */
  readonly speaker?: string;
  /** False leaves keys, tokens and passwords in what the model stores and asks. */
  readonly redact?: boolean;
  readonly signal?: AbortSignal;
}

/** A verb as a model meets it: with fewer arguments, and with a short text beside its result. */
export interface Tool extends Pick<Verb, "description" | "effect" | "output"> {
  /** Flat, for any model. `call` takes more than it shows. */
  readonly schema: JsonSchema;
  call(caller: Caller, given: unknown): Promise<{ text: string; result: unknown }>;
}

interface Narrowing<Arguments extends z.ZodObject, Input extends z.ZodType, Result> {
  input: Arguments;
  /** The verb's input, from the model's arguments and what the host has fixed. */
  complete(given: z.output<Arguments>, caller: Caller & { source: Source }): NoInfer<z.output<Input>>;
  text(result: NoInfer<Result>, input: NoInfer<z.output<Input>>): string;
}

export function toolOf<Arguments extends z.ZodObject, Input extends z.ZodType, Result>(
  { description, effect, output, run }: Verb<Input, Result>,
  { input, complete, text }: Narrowing<Arguments, Input, Result>,
): Tool {
  const full = z.toJSONSchema(input);
  const schema = flattened(full);
  return {
    description,
    effect,
    schema,
    output,
    async call({ source = "agent_inference", redact = true, ...caller }, given) {
      const checked = parse(input, withKeys(tidied(given ?? {}, schema), full));
      const completed = complete(redact ? await masked(checked) : checked, { ...caller, source });
      const result = await run(caller.memory, completed, { signal: caller.signal });
      return { text: text(result, completed), result };
    },
  };
}

import { z } from "zod";
import type { Memory } from "../index.js";
import { parse } from "../scope/fields.js";

/** `destroys` is a write that takes something away. */
export type Effect = "reads" | "writes" | "destroys";

/** A method of `Memory` as one JSON value in and one out. */
export interface Verb<Input extends z.ZodType = z.ZodType, Result = unknown> {
  readonly description: string;
  readonly effect: Effect;
  readonly input: Input;
  readonly output: z.ZodType;
  /** Where `input` is a union: the member to check against, so that an error names the field that is wrong. */
  narrow?(given: unknown): z.ZodType;
  run(memory: Memory, input: z.output<Input>, options: { signal?: AbortSignal }): Promise<Result>;
}

/** The input of a verb that takes no arguments. */
export const nothing = z.strictObject({});

type Filled<Type> = Type extends object ? { -readonly [Key in keyof Type]-?: Filled<Type[Key]> } : Type;
type IsSame<A, B> = [Filled<A>, Filled<B>] extends [Filled<B>, Filled<A>] ? true : false;

/** Gives a `Verb` only if `output` has exactly the fields of what `run` returns, the optional ones included. */
export function defineVerb<Input extends z.ZodType, Output extends z.ZodType, Result>(
  verb: Verb<Input, Result> & { output: Output },
): IsSame<z.output<Output>, Result> extends true ? Verb<Input, Result> : "its output schema differs from its result";
export function defineVerb(verb: Verb): unknown {
  return verb;
}

export function inputOf(verb: Verb, given: unknown): unknown {
  return parse(verb.narrow?.(given) ?? verb.input, given);
}

import { type EntityRef, FactlineError } from "../index.js";

/** A name, with the key that tells it from its namesakes if one was given. */
export function keyed<Name extends string | undefined>(name: Name, key: string | undefined): Name | EntityRef {
  if (key === undefined) return name;
  if (name === undefined)
    throw new FactlineError("invalid_input", `The key "${key}" needs the name that goes with it.`);
  return { name, key };
}

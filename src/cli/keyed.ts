import type { EntityRef } from "../index.js";

/** A name, with the key that tells it from its namesakes if one was given. */
export function keyed<Name extends string | undefined>(name: Name, key: string | undefined): Name | EntityRef {
  return name === undefined || key === undefined ? name : { name, key };
}

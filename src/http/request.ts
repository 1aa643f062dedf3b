import type { HonoRequest } from "hono";
import { z } from "zod";
import { messageOf } from "../errors.js";
import { FactlineError } from "../index.js";

/** No body at all is a call with no arguments. */
export async function bodyOf(request: HonoRequest): Promise<unknown> {
  const text = await request.text();
  return text === "" ? {} : jsonOf(text, "body");
}

/** Returns a reader of query strings that gives each parameter the type that `schema` has for it. */
export function queryReader(schema: z.ZodType): (request: HonoRequest) => Record<string, unknown> {
  const { properties = {} } = z.toJSONSchema(schema);
  const typed = (name: string, values: string[]): unknown => {
    const property = properties[name];
    const type = typeof property === "object" ? property.type : undefined;
    if (type === "array") return values;
    const [value = "", again] = values;
    if (again !== undefined) throw new FactlineError("invalid_input", `${name}: is given more than once.`);
    return type === "integer" || type === "number" || type === "boolean" ? jsonOf(value, name) : value;
  };
  return (request) =>
    Object.fromEntries(Object.entries(request.queries()).map(([name, values]) => [name, typed(name, values)]));
}

function jsonOf(text: string, label: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new FactlineError("invalid_input", `${label}: ${messageOf(cause)}.`, { cause });
  }
}

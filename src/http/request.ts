import { isUtf8 } from "node:buffer";
import type { HonoRequest } from "hono";
import { z } from "zod";
import { messageOf } from "../errors.js";
import { FactlineError } from "../index.js";

/** No body at all is a call with no arguments. */
export async function bodyOf(request: HonoRequest): Promise<unknown> {
  const bytes = await request.arrayBuffer();
  if (!isUtf8(bytes)) throw new FactlineError("invalid_input", "body: is not UTF-8.");
  const text = new TextDecoder().decode(bytes);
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
    return ["integer", "number", "boolean", "object"].includes(String(type)) ? jsonOf(value, name) : value;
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

import type { z } from "zod";
import { withKey } from "../timeline/index.js";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What some providers refuse, or compile into a grammar of thousands of rules. The verbs still check all of it. */
const LEFT_OUT = ["$schema", "anyOf", "maxLength", "minLength", "maxItems", "minItems", "format", "pattern"];
const KEYED = /^(.+) \(key (.+)\)$/s;

/** A schema that every provider takes: each field has one type. Of a choice it is the first, which is text. */
export function flattened(schema: JsonSchema): JsonSchema {
  const [first] = choicesOf(schema);
  const { properties, items, type, ...rest } = { ...first, ...schema };
  const kept = Object.entries(rest).filter(([keyword]) => !LEFT_OUT.includes(keyword));
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [name, flattened(field as JsonSchema)]);
  return {
    type: [type].flat()[0],
    ...Object.fromEntries(kept),
    ...(properties && { properties: Object.fromEntries(fields) }),
    ...(items && { items: flattened(items as JsonSchema) }),
  };
}

/** A model's arguments as it meant them, in the flat schema's types: without padding, and with what it sent as text parsed. */
export function tidied(given: unknown, schema: JsonSchema): unknown {
  if (schema.type === "string") return textOf(given, schema);
  const value = typeof given === "string" ? parsedOr(given) : given;
  if (schema.type === "array") {
    const items = Array.isArray(value) ? value : [isRecord(value) ? value : given];
    return items.map((item) => tidied(item, schema.items as JsonSchema)).filter((item) => !isPadding(item));
  }
  if (schema.type !== "object" || !isRecord(value)) return value;
  const entries = Object.entries(value).map(([name, field]) => {
    const own = fieldOf(schema, name);
    return [name, own && field !== null ? tidied(field, own) : field] as const;
  });
  const isUnset = (name: string, field: unknown): boolean =>
    isPadding(field) || (field === 0 && Number(fieldOf(schema, name)?.minimum) > 0);
  return Object.fromEntries(
    entries.filter(([name, field]) => schema.required?.includes(name) || !isUnset(name, field)),
  );
}

/** Turns "John Smith (key crm-17)", as the tools show a namesake, into `{ name, key }` wherever the full schema takes one. */
export function withKeys(given: unknown, schema: JsonSchema | undefined): unknown {
  if (!schema) return given;
  if (Array.isArray(given)) return given.map((item) => withKeys(item, schema.items as JsonSchema | undefined));
  if (isRecord(given))
    return Object.fromEntries(
      Object.entries(given).map(([name, field]) => [name, withKeys(field, fieldOf(schema, name))]),
    );
  const [, name, key] = (typeof given === "string" && KEYED.exec(given)) || [];
  return key && choicesOf(schema).some(({ properties }) => properties?.key) ? { name, key } : given;
}

function textOf(given: unknown, schema: JsonSchema): unknown {
  if (typeof given === "number" || typeof given === "boolean") return String(given);
  if (isRecord(given) && typeof given.name === "string")
    return withKey(given.name, isPadding(given.key) ? undefined : String(given.key));
  if (typeof given !== "string") return given;
  const spelled = given.trim().toLowerCase().replaceAll(" ", "_");
  return schema.enum?.includes(spelled) ? spelled : given.trim();
}

function choicesOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf?.flatMap(choicesOf) ?? [schema];
}

function fieldOf({ properties = {} }: JsonSchema, name: string): JsonSchema | undefined {
  return Object.hasOwn(properties, name) ? (properties[name] as JsonSchema) : undefined;
}

function parsedOr(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim();
  }
}

function isPadding(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.keys(value).length === 0;
  return value === null || value === undefined || value === "" || value === "null";
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

import { isDeepStrictEqual } from "node:util";
import { FactlineError } from "../index.js";

const OPERATORS: Record<string, (value: unknown, operand: unknown) => boolean> = {
  $eq: (value, operand) => isDeepStrictEqual(value, operand),
  $ne: (value, operand) => !isDeepStrictEqual(value, operand),
  $gt: (value, operand) => Number(value) > Number(operand),
  $gte: (value, operand) => Number(value) >= Number(operand),
  $lt: (value, operand) => Number(value) < Number(operand),
  $lte: (value, operand) => Number(value) <= Number(operand),
  $in: (value, operand) => [operand].flat().includes(value),
  $nin: (value, operand) => ![operand].flat().includes(value),
};

/** LangGraph's filters, whose own test the package does not export. */
export function fitsFilter(value: Record<string, unknown>, filter: Record<string, unknown> = {}): boolean {
  return Object.entries(filter).every(([field, wanted]) => {
    const tests = Object.entries(typeof wanted === "object" ? (wanted ?? {}) : {}).filter(([key]) => key[0] === "$");
    return (tests.length > 0 ? tests : [["$eq", wanted] as const]).every(([name, operand]) => {
      const operator = OPERATORS[name];
      if (operator) return operator(value[field], operand);
      throw new FactlineError("invalid_input", `filter: ${name} is none of ${Object.keys(OPERATORS).join(", ")}.`);
    });
  });
}

/** A value's text: its sentences as they are, and anything shorter after its field's name. */
export function textsIn(value: unknown, field = ""): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => textsIn(item, field));
  if (typeof value === "object") return Object.entries(value ?? {}).flatMap(([name, item]) => textsIn(item, name));
  const text = String(value);
  return [text.trim().split(/\s+/).length > 2 ? text : `${field}: ${text}`];
}

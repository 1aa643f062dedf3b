import { messageOf } from "../errors.js";
import { type Message, problem } from "./entry.js";
import { IMPORT_LIMITS } from "./limits.js";
import { chunksOf, linesOf, tooLong } from "./text.js";

/** A JSON object, or a table's row under its headers. */
export interface Row {
  kind: "row";
  line: number;
  cells: Record<string, unknown>;
}

export type Rows = AsyncIterable<Row | Message>;

const ARRAY_OF_OBJECTS = /^\s*\[\s*(\{|$)/;

export async function* jsonLines(file: string): Rows {
  for await (const found of linesOf(file, IMPORT_LIMITS.lineLength)) {
    if (found.kind !== "line") yield found;
    else if (found.line === 1 && ARRAY_OF_OBJECTS.test(found.text)) return yield* jsonItems(file);
    else if (found.text.trim() !== "") yield rowOf(found.text, found.line);
  }
}

/** The items of a file's array, or its one object. Each is parsed alone, as an export can be larger than memory. */
export async function* jsonItems(file: string): Rows {
  const nesting = new Nesting();
  let [line, startLine, text] = [1, 0, ""];
  let isInArray = false;
  const finish = (): Row | Message =>
    text.length > IMPORT_LIMITS.lineLength
      ? problem(tooLong(IMPORT_LIMITS.lineLength), startLine)
      : rowOf(text, startLine);

  for await (const chunk of chunksOf(file)) {
    let start = 0;
    for (let index = 0; index < chunk.length; index++) {
      const char = chunk.charAt(index);
      if (char === "\n") line++;
      if (startLine === 0) {
        if (char === "[" && !isInArray) isInArray = true;
        else if (char === "]") isInArray = false;
        else if (!" \t\n,".includes(char)) [start, startLine, text] = [index, line, ""];
        if (startLine === 0) continue;
      }
      nesting.step(char);
      if (nesting.isOpen || !",}]".includes(char)) continue;
      text += chunk.slice(start, char === "," ? index : index + 1);
      yield finish();
      startLine = 0;
    }
    if (startLine > 0 && text.length <= IMPORT_LIMITS.lineLength) text += chunk.slice(start);
  }
  if (startLine > 0) yield finish();
  else if (isInArray) yield problem("The array is never closed, so the file may have been cut short.", line);
}

export function isTooDeep(json: string): boolean {
  const nesting = new Nesting();
  for (let index = 0; index < json.length; index++) {
    nesting.step(json.charAt(index));
    if (nesting.depth > IMPORT_LIMITS.jsonDepth) return true;
  }
  return false;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function rowOf(json: string, line: number): Row | Message {
  if (isTooDeep(json)) return problem(`It is nested deeper than the limit of ${IMPORT_LIMITS.jsonDepth}.`, line);
  try {
    const cells: unknown = JSON.parse(json);
    return isObject(cells) ? { kind: "row", line, cells } : problem('It is not an object such as {"text": "…"}.', line);
  } catch (error) {
    return problem(`It is not valid JSON: ${messageOf(error)}.`, line);
  }
}

/** Follows the brackets of JSON text. */
class Nesting {
  depth = 0;
  #isInString = false;
  #isEscaped = false;

  get isOpen(): boolean {
    return this.depth > 0 || this.#isInString;
  }

  step(char: string): void {
    if (this.#isEscaped) this.#isEscaped = false;
    else if (char === '"') this.#isInString = !this.#isInString;
    else if (this.#isInString) this.#isEscaped = char === "\\";
    else if (char === "{" || char === "[") this.depth++;
    else if (char === "}" || char === "]") this.depth = Math.max(0, this.depth - 1);
  }
}
